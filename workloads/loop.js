// Integer arithmetic and a countdown: a control that neither allocates nor stores (after djs)
'use strict';

const iterationCount = gclab.size('steps', 5000000, 500);
const countdownStart = gclab.size('countdown', 3000000, 300);

function runWorkload(stepCount, remaining) {
  let sum = 0;
  for (let i = 0; i < stepCount; i++) sum = (sum + i * 3 - 1) | 0;
  while (remaining > 0) {
    remaining--;
    sum = (sum + 1) | 0;
  }
  return sum;
}

// Returns the sum of the integers in [0, `limit`), truncated to 32 bits.
function sumIntegersBelow(limit) {
  return limit % 2 === 0 ? Math.imul(limit / 2, limit - 1) : Math.imul(limit, (limit - 1) / 2);
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(iterationCount, countdownStart);
assertEqual(result, (3 * sumIntegersBelow(iterationCount) - iterationCount + countdownStart) | 0);
print(result);
