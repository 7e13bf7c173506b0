// Replaces doubly linked rings after their promotion: all the garbage is cyclic
'use strict';

const ringCount = gclab.size('rings', 100000, 30);
const liveRingCount = gclab.size('live', 2000, 5);
const nodesPerRing = gclab.size('members', 16, 5);

function makeRing(serialNumber) {
  const ring = { first: null, serialNumber };
  const first = { ring, previous: null, next: null };
  let last = first;
  for (let i = 1; i < nodesPerRing; i++) last = last.next = { ring, previous: last, next: null };
  last.next = first;
  first.previous = last;
  ring.first = first;
  return ring;
}

// Returns `ring.serialNumber` via the `first`, `previous`, `next` and `ring` references.
function getSerialNumber(ring) {
  return ring.first.previous.previous.next.ring.serialNumber;
}

function runWorkload() {
  const liveRings = [];
  let checksum = 0;
  for (let i = 0; i < ringCount; i++) {
    const index = i % liveRingCount;
    if (i >= liveRingCount) checksum += getSerialNumber(liveRings[index]);
    liveRings[index] = makeRing(i);
  }
  for (const ring of liveRings) checksum += getSerialNumber(ring);
  return { checksum, liveRings };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload();
assertEqual(result.checksum, (ringCount * (ringCount - 1)) / 2);
print(result.checksum);
