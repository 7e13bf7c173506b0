// Makes and sums three-element arrays that die at once (after Cynic)
'use strict';

const iterations = gclab.size('iterations', 3000000, 500);

function run(count) {
  let answer = 0;
  for (let i = 0; i < count; i++) {
    const array = [i + 1, i + 2, i + 3];
    answer = (answer + array[0] + array[1] + array[2]) | 0;
  }
  return { answer };
}

// The sum of the numbers below n, as a 32-bit integer.
function triangle(n) {
  return n % 2 === 0 ? Math.imul(n / 2, n - 1) : Math.imul(n, (n - 1) / 2);
}

function check(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = run(iterations);
check(result.answer, (3 * triangle(iterations) + 6 * iterations) | 0);
print(result.answer);
