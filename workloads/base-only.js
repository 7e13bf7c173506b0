// Full and minor collections of a heap with almost only the base image (after djs)
'use strict';

const fullCollectionCount = gclab.size('full', 100, 2);
const minorCollectionCount = gclab.size('minor', 100, 2);

function runWorkload() {
  for (let i = 0; i < fullCollectionCount; i++) gc();
  for (let i = 0; i < minorCollectionCount; i++) gclab.minor();
  // Checks that the builtins still work after the collections.
  return [3, 1, 2].map(String).sort().join('');
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload();
assertEqual(result, '123');
print(result);
