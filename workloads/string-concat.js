// Appends numbers to one string, all of which stays live (after Cynic)
'use strict';

const iterationCount = gclab.size('iterations', 300000, 400);

function runWorkload(count) {
  let text = '';
  for (let i = 0; i < count; i++) text += i % 256;
  return { checksum: text.length, text };
}

// Returns the total number of decimal digits in the integers in [0, `limit`), for `limit` <= 256.
function countDigitsBelow(limit) {
  return limit + Math.max(0, limit - 10) + Math.max(0, limit - 100);
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(iterationCount);
assertEqual(
  result.checksum,
  Math.floor(iterationCount / 256) * countDigitsBelow(256) + countDigitsBelow(iterationCount % 256),
);
print(result.checksum);
