// Constructs two-field instances and retains only the last (after Cynic)
'use strict';

const iterationCount = gclab.size('iterations', 400000, 300);

class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
}

function runWorkload(count) {
  let lastPoint = null;
  for (let i = 0; i < count; i++) lastPoint = new Point(i, i + 1);
  return { checksum: lastPoint.x + lastPoint.y, lastPoint };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(iterationCount);
assertEqual(result.checksum, 2 * iterationCount - 1);
print(result.checksum);
