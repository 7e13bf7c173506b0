// A 32-bit running sum: a control that neither allocates nor stores (after Cynic)
'use strict';

const iterationCount = gclab.size('iterations', 5000000, 500);

function runWorkload(count) {
  let checksum = 0;
  for (let i = 0; i < count; i++) checksum = (checksum + i) | 0;
  return { checksum };
}

// Returns the sum of the integers in [0, `limit`), truncated to 32 bits.
function sumIntegersBelow(limit) {
  return limit % 2 === 0 ? Math.imul(limit / 2, limit - 1) : Math.imul(limit, (limit - 1) / 2);
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(iterationCount);
assertEqual(result.checksum, sumIntegersBelow(iterationCount));
print(result.checksum);
