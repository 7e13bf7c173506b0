// One collection of a long list of ropes; stride=2 makes every other node garbage (after djs)
'use strict';

const nodeCount = gclab.size('nodes', 500000, 200);
const stride = gclab.size('stride', 1, 2);

function runWorkload(count, step) {
  const sharedText = 'forty characters that every rope shares.';
  let head = null;
  for (let i = 0; i < count; i++) head = { next: head, text: sharedText + sharedText };
  // Unlink nodes only after the list is complete, so that the gc() call below is the collection
  // that finds garbage interleaved with live nodes.
  for (let node = head; step > 1 && node !== null; node = node.next) {
    for (let i = 1; i < step && node.next !== null; i++) node.next = node.next.next;
  }
  gc();
  let checksum = 0;
  for (let node = head; node !== null; node = node.next) checksum += node.text.length;
  return { checksum, head };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(nodeCount, stride);
assertEqual(result.checksum, 80 * Math.ceil(nodeCount / stride));
print(result.checksum);
