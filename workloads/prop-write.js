// Stores integers into the four fields of one object (after Cynic)
'use strict';

const iterationCount = gclab.size('iterations', 500000, 500);

function runWorkload(count) {
  const object = { a: 0, b: 0, c: 0, d: 0 };
  for (let i = 0; i < count; i++) {
    object.a = i;
    object.b = i + 1;
    object.c = i + 2;
    object.d = i + 3;
  }
  return { checksum: object.a + object.b + object.c + object.d, object };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(iterationCount);
assertEqual(result.checksum, 4 * iterationCount + 2);
print(result.checksum);
