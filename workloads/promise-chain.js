// Builds one long chain of promise handlers, then runs them all (after Cynic)
'use strict';

const iterationCount = gclab.size('iterations', 10000, 50);

function runWorkload(count) {
  let promise = Promise.resolve(0);
  for (let i = 0; i < count; i++) promise = promise.then((value) => value + 1);
  return promise;
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result;
runWorkload(iterationCount).then((value) => {
  result = value;
});
// The timer callback runs after all promise jobs, and an exception from it fails the run.
setTimeout(() => {
  assertEqual(result, iterationCount);
  print(result);
}, 0);
