// Grows one array to a million integers, iterates, slices and pops it (after djs)
'use strict';

const elementCount = gclab.size('elements', 1000000, 200);
const sliceCount = gclab.size('slices', 1000, 10);
const retainedCount = gclab.size('kept', 1000, 20);

function runWorkload(initialLength, sliceCallCount, finalLength) {
  const array = [];
  for (let i = 0; i < initialLength; i++) array.push(i);
  let sum = 0;
  for (let pass = 0; pass < 3; pass++) {
    for (let i = 0; i < array.length; i++) {
      array[i] += 1;
      sum += array[i];
    }
  }
  for (let i = 0; i < sliceCallCount; i++) sum += array.slice(i, i + 100).length;
  while (array.length > finalLength) array.pop();
  return { checksum: 33 * sum + array.length, array };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

function computeExpectedChecksum() {
  let sum = (3 * elementCount * (elementCount + 3)) / 2;
  for (let i = 0; i < sliceCount; i++) sum += Math.max(0, Math.min(100, elementCount - i));
  return 33 * sum + Math.min(elementCount, retainedCount);
}

var result = runWorkload(elementCount, sliceCount, retainedCount);
assertEqual(result.checksum, computeExpectedChecksum());
if (elementCount === 1000000 && sliceCount === 1000 && retainedCount === 1000)
  assertEqual(result.checksum, 49500151801000);
print(result.checksum);
