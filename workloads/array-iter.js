// Repeatedly sums an array of integers with for-of (after Cynic)
'use strict';

const iterationCount = gclab.size('iterations', 100, 3);
const elementCount = gclab.size('elements', 10000, 100);

function runWorkload(passCount) {
  const array = [];
  for (let i = 0; i < elementCount; i++) array.push(i);
  let checksum = 0;
  for (let pass = 0; pass < passCount; pass++) {
    for (const element of array) checksum = (checksum + element) | 0;
  }
  return { checksum, array };
}

// Returns the sum of the integers in [0, `limit`), truncated to 32 bits.
function sumIntegersBelow(limit) {
  return limit % 2 === 0 ? Math.imul(limit / 2, limit - 1) : Math.imul(limit, (limit - 1) / 2);
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(iterationCount);
assertEqual(result.checksum, Math.imul(iterationCount, sumIntegersBelow(elementCount)));
print(result.checksum);
