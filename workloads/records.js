// One collection of an array of records; stride=2 makes every other one garbage (after djs)
'use strict';

const recordCount = gclab.size('records', 200000, 100);
const stride = gclab.size('stride', 1, 2);

function runWorkload(count) {
  const array = [];
  for (let i = 0; i < count; i++) {
    array.push({ id: i, low: i % 256, high: i >> 8, name: `name${i}`, tag: `t${i}` });
  }
  // Drop records only after the array is complete, so that the gc() call below is the collection
  // that finds garbage interleaved with live records.
  const retainedCount = Math.ceil(count / stride);
  if (stride > 1) {
    for (let i = 0; i < retainedCount; i++) array[i] = array[i * stride];
    array.length = retainedCount;
  }
  gc();
  return array;
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

function checkSample(array) {
  assertEqual(array.length, Math.ceil(recordCount / stride));
  for (let i = array.length - 1; i >= 0; i -= 37) {
    const { id, low, high, name, tag } = array[i];
    assertEqual(id, i * stride);
    assertEqual(high * 256 + low, id);
    assertEqual(name + tag, `name${id}t${id}`);
  }
}

var result = runWorkload(recordCount);
checkSample(result);
print(result.length);
