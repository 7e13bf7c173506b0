// Allocates short-lived objects, and stores some of them into the sealed table of old-region.js
'use strict';

const batchCount = gclab.size('batches', 1000, 50);
const BATCH_SIZE = 1000;
const storesPerBatch = gclab.size('stores', 10, 10);
// The number of table entries that receive stores; `targets=0` selects all of them.
const targetCount = gclab.size('targets', 64, 64) || globalThis.table.length;

function runWorkload(table) {
  let sum = 0;
  let targetIndex = 0;
  let youngObject = null;
  for (let batch = 0; batch < batchCount; batch++) {
    for (let i = 0; i < BATCH_SIZE; i++) {
      youngObject = { x: i, y: batch };
      sum += youngObject.x;
    }
    for (let i = 0; i < storesPerBatch; i++) {
      // The prime stride visits every target, and a different card each time if `targetCount` is
      // large.
      targetIndex = (targetIndex + 7919) % targetCount;
      table[targetIndex].link = youngObject;
    }
  }
  if (storesPerBatch > 0 && table[targetIndex].link.y !== batchCount - 1)
    throw new Error(`expected table[${targetIndex}].link to be from batch ${batchCount - 1}`);
  return sum;
}

const checksum = runWorkload(globalThis.table);
const expectedChecksum = (batchCount * BATCH_SIZE * (BATCH_SIZE - 1)) / 2;
if (checksum !== expectedChecksum)
  throw new Error(`expected ${expectedChecksum} but got ${checksum}`);
print(checksum);
