// forEach, for-of, indexOf and includes over one live array of integers (after djs)
'use strict';

const elementCount = gclab.size('elements', 200000, 80);
const roundCount = gclab.size('rounds', 10, 2);
const joinedCount = Math.ceil(elementCount / 20);

function runWorkload(count) {
  const array = [];
  for (let i = 0; i < count; i++) array.push(i % 977);
  let checksum = 0;
  for (let round = 0; round < roundCount; round++) {
    array.forEach((element, index) => {
      if (element === round) checksum += index;
    });
    for (const element of array) checksum += element & round;
    checksum += array.indexOf(976 - round);
    if (array.includes(-1)) checksum++;
  }
  checksum += array.slice(0, joinedCount).join(',').length;
  return { checksum, array };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

// Sums the contribution of each distinct element value; there are at most 977.
function computeExpectedChecksum() {
  const distinctValueCount = Math.min(elementCount, 977);
  let total = joinedCount - 1 - roundCount;
  for (let value = 0; value < distinctValueCount; value++) {
    const occurrenceCount = Math.ceil((elementCount - value) / 977);
    if (value < roundCount)
      total += occurrenceCount * value + (977 * occurrenceCount * (occurrenceCount - 1)) / 2;
    if (976 - value < roundCount) total += value + 1;
    for (let round = 0; round < roundCount; round++) total += occurrenceCount * (value & round);
    total += Math.ceil((joinedCount - value) / 977) * (value < 10 ? 1 : value < 100 ? 2 : 3);
  }
  return total;
}

var result = runWorkload(elementCount);
assertEqual(result.checksum, computeExpectedChecksum());
if (elementCount === 200000 && roundCount === 10) assertEqual(result.checksum, 208843775);
print(result.checksum);
