// map, filter, reduce, forEach and sort: large arrays that live for one round (after djs)
'use strict';

const elementCount = gclab.size('elements', 200000, 60);
const roundCount = gclab.size('rounds', 5, 2);
const sortedCount = Math.ceil(elementCount / 4);
const medianIndex = Math.floor(sortedCount / 2);

function runWorkload(count) {
  const source = [];
  for (let i = 0; i < count; i++) source.push((7919 * i) % 100003);
  let total = 0;
  for (let round = 0; round < roundCount; round++) {
    const multiples = source.map((value) => value * 2).filter((value) => value % 3 === 0);
    total += multiples.reduce((sum, value) => sum + value, 0) % 1000000007;
    source.forEach((value) => {
      if (value === 42) total++;
    });
  }
  const sorted = source.slice(0, sortedCount).sort((a, b) => a - b);
  return { checksum: total + sorted[medianIndex], source, sorted };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

function verifyResult({ checksum, source, sorted }) {
  const median = sorted[medianIndex];
  let sum = 0;
  let matchCount = 0;
  let belowMedianCount = 0;
  let atMostMedianCount = 0;
  for (let i = 0; i < source.length; i++) {
    const value = source[i];
    if (value % 3 === 0) sum += 2 * value;
    if (value === 42) matchCount++;
    if (i < sortedCount && value < median) belowMedianCount++;
    if (i < sortedCount && value <= median) atMostMedianCount++;
  }
  assertEqual(belowMedianCount <= medianIndex && medianIndex < atMostMedianCount, true);
  assertEqual(checksum, roundCount * ((sum % 1000000007) + matchCount) + median);
}

var result = runWorkload(elementCount);
// At the published size, compare with the known checksum and skip the verification pass.
if (elementCount === 200000 && roundCount === 5) assertEqual(result.checksum, 3334270772);
else verifyResult(result);
print(result.checksum);
