// Allocates two-field object literals and retains only the last (after Cynic)
'use strict';

const iterationCount = gclab.size('iterations', 400000, 500);

function runWorkload(count) {
  let lastObject = null;
  for (let i = 0; i < count; i++) lastObject = { x: i, y: i + 1 };
  return { checksum: lastObject.x + lastObject.y, lastObject };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(iterationCount);
assertEqual(result.checksum, 2 * iterationCount - 1);
print(result.checksum);
