// Allocates a short-lived point and a short-lived array of its fields (after Cynic)
'use strict';

const iterationCount = gclab.size('iterations', 1500000, 300);

class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
}

function runWorkload(count) {
  let checksum = 0;
  for (let i = 0; i < count; i++) {
    const point = new Point(i % 256, i % 128);
    const array = [point.x, point.y, (i >> 2) % 256];
    checksum += array[0] + array[1] + array[2];
    if (i % 4096 === 0) checksum &= 0x7fffffff;
  }
  return { checksum };
}

// Returns the sum of `i % period` for `i` in [0, `limit`).
function sumRemainders(limit, period) {
  const remainder = limit % period;
  return ((limit - remainder) * (period - 1) + remainder * (remainder - 1)) / 2;
}

function computeUnmaskedSum(limit) {
  const shiftedIndexSum = 4 * sumRemainders(limit >> 2, 256) + (limit % 4) * ((limit >> 2) % 256);
  return sumRemainders(limit, 256) + sumRemainders(limit, 128) + shiftedIndexSum;
}

function computeExpectedChecksum() {
  const sumAtLastMask = computeUnmaskedSum(iterationCount - ((iterationCount - 1) % 4096));
  return (sumAtLastMask % 0x80000000) + computeUnmaskedSum(iterationCount) - sumAtLastMask;
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(iterationCount);
assertEqual(result.checksum, computeExpectedChecksum());
print(result.checksum);
