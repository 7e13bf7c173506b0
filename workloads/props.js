// Property stores and short-lived literals: no young object survives (after djs)
'use strict';

const iterationCount = gclab.size('iterations', 1000000, 300);

function runWorkload(count) {
  const object = { a: 1, b: 2, c: 3, d: 4 };
  let sum = 0;
  for (let i = 0; i < count; i++) {
    object.a = i;
    object.b = object.a + object.c;
    sum += object.b + object.d;
    const temporary = { x: i, y: i + 1 };
    delete temporary.x;
    sum += temporary.y;
  }
  return { checksum: sum + object.a, object };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(iterationCount);
assertEqual(result.checksum, iterationCount * (iterationCount + 8) - 1);
if (iterationCount === 1000000) assertEqual(result.checksum, 1000007999999);
print(result.checksum);
