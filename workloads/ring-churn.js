// Repeatedly overwrites a ring buffer, so that cells are promoted and then die
'use strict';

const ringCapacity = gclab.size('slots', 4096, 32);
const totalWriteCount = gclab.size('writes', 3000000, 500);

function runWorkload(slotCount, writeCount) {
  const ring = [];
  for (let i = 0; i < slotCount; i++) ring.push({ serial: 0, weight: 1 });
  let checksum = 0;
  for (let i = 0; i < writeCount; i++) {
    const index = i % slotCount;
    checksum = (checksum + ring[index].serial + ring[index].weight) | 0;
    ring[index] = { serial: i, weight: 1 };
  }
  return { checksum, ring };
}

// Returns the sum of the integers in [0, `limit`), truncated to 32 bits.
function sumIntegersBelow(limit) {
  return limit % 2 === 0 ? Math.imul(limit / 2, limit - 1) : Math.imul(limit, (limit - 1) / 2);
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(ringCapacity, totalWriteCount);
assertEqual(
  result.checksum,
  (sumIntegersBelow(Math.max(0, totalWriteCount - ringCapacity)) + totalWriteCount) | 0,
);
print(result.checksum);
