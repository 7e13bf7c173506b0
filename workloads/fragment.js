// Fragments the heap: each phase allocates one size class and retains a sparse subset
'use strict';

const phaseCount = gclab.size('phases', 48, 8);
const elementsPerPhase = gclab.size('elements', 400000, 100); // summed over all arrays of a phase
const stride = gclab.size('stride', 16, 4); // one array in `stride` survives its phase
const arrayLengths = [2, 6, 14, 30, 62, 126];

// Allocates arrays of `length` elements and returns one in `stride`. All are live until the return,
// so freeing the others leaves holes between the survivors.
function runPhase(length) {
  const template = new Array(length).fill(1);
  const arrays = [];
  for (let i = 0; i * length < elementsPerPhase; i++) {
    const array = template.slice();
    array[0] = i;
    arrays.push(array);
  }
  const survivors = [];
  for (let i = 0; i < arrays.length; i += stride) survivors.push(arrays[i]);
  return survivors;
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

function checkSurvivors(survivors, length) {
  const count = Math.ceil(Math.ceil(elementsPerPhase / length) / stride);
  let sum = 0;
  for (const array of survivors) sum += array[0] + array[length - 1];
  assertEqual(sum, count + (stride * count * (count - 1)) / 2);
  return survivors.length;
}

// A phase's survivors stay live until the next phase with the same size class.
function runWorkload() {
  const survivorsBySizeClass = [];
  let checksum = 0;
  for (let i = 0; i < phaseCount; i++) {
    const sizeClass = i % arrayLengths.length;
    const survivors = runPhase(arrayLengths[sizeClass]);
    if (sizeClass < survivorsBySizeClass.length)
      checksum += checkSurvivors(survivorsBySizeClass[sizeClass], arrayLengths[sizeClass]);
    survivorsBySizeClass[sizeClass] = survivors;
  }
  survivorsBySizeClass.forEach((survivors, sizeClass) => {
    checksum += checkSurvivors(survivors, arrayLengths[sizeClass]);
  });
  return { checksum, survivorsBySizeClass };
}

var result = runWorkload();
print(result.checksum);
