// Pause test: two million live linked objects while others are promoted and die (after Cynic)
'use strict';

const objectCount = gclab.size('objects', 2000000, 200);
const batchCount = gclab.size('batches', 80, 4);
const batchSize = gclab.size('batch', 100000, 100);

function makeList(length) {
  let head = null;
  for (let i = 0; i < length; i++) head = { next: head, value: i };
  return head;
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

// `batchSize` objects exceed the nursery size, so only major collections reclaim a batch.
function runWorkload() {
  const list = makeList(objectCount);
  let batch = null;
  for (let i = 0; i < batchCount; i++) {
    batch = makeList(batchSize);
    assertEqual(batch.value, batchSize - 1);
  }
  let checksum = 0;
  for (let node = list; node !== null; node = node.next) checksum += node.value;
  return { checksum, list, batch };
}

var result = runWorkload();
assertEqual(result.checksum, (objectCount * (objectCount - 1)) / 2);
print(result.checksum);
