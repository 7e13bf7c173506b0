// for-of passes over one live array of integers (after djs)
'use strict';

const elementCount = gclab.size('elements', 200000, 100);
const roundCount = gclab.size('rounds', 20, 3);

function runWorkload(count) {
  const array = [];
  for (let i = 0; i < count; i++) array.push(i % 977);
  let checksum = 0;
  for (let round = 0; round < roundCount; round++) {
    for (const element of array) checksum += element & round;
  }
  return { checksum, array };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

// For each bit, adds its value times the number of (element, round) pairs that both have it set.
function computeExpectedChecksum() {
  let total = 0;
  for (let bit = 1; bit < 977; bit *= 2) {
    const countWithBitSet = (limit) =>
      Math.floor(limit / (2 * bit)) * bit + Math.max(0, (limit % (2 * bit)) - bit);
    total +=
      bit *
      countWithBitSet(roundCount) *
      (Math.floor(elementCount / 977) * countWithBitSet(977) + countWithBitSet(elementCount % 977));
  }
  return total;
}

var result = runWorkload(elementCount);
assertEqual(result.checksum, computeExpectedChecksum());
if (elementCount === 200000 && roundCount === 20) assertEqual(result.checksum, 18888652);
print(result.checksum);
