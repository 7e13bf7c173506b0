// Reads the four fields of one object (after Cynic)
'use strict';

const iterationCount = gclab.size('iterations', 500000, 500);

function runWorkload(count) {
  const object = { a: 0, b: 1, c: 2, d: 3 };
  let checksum = 0;
  for (let i = 0; i < count; i++) checksum += object.a + object.b + object.c + object.d;
  return { checksum, object };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(iterationCount);
assertEqual(result.checksum, 6 * iterationCount);
print(result.checksum);
