// Calls a function that constructs a point and does arithmetic on it (after Cynic)
'use strict';

const iterationCount = gclab.size('iterations', 1500000, 200);

class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
}

function evaluatePoint(i) {
  const point = new Point(i, i + 1);
  return (point.x * 3 + point.y) | 0;
}

function runWorkload(count) {
  let checksum = 0;
  for (let i = 0; i < count; i++) checksum = (checksum + evaluatePoint(i)) | 0;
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
assertEqual(result.checksum, (4 * sumIntegersBelow(iterationCount) + iterationCount) | 0);
print(result.checksum);
