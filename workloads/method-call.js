// Calls a method that increments a field (after Cynic)
'use strict';

const iterationCount = gclab.size('iterations', 500000, 300);

class Counter {
  constructor() {
    this.count = 0;
  }

  incrementCount() {
    this.count++;
  }
}

function runWorkload(count) {
  const counter = new Counter();
  for (let i = 0; i < count; i++) counter.incrementCount();
  return { checksum: counter.count, counter };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(iterationCount);
assertEqual(result.checksum, iterationCount);
print(result.checksum);
