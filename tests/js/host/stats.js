// needs collection
const statsBefore = gclab.stats();
globalThis.retained = new Array(10000).fill(0);
gc();
const statsAfter = gclab.stats();
print(statsAfter.collections_full > statsBefore.collections_full); // expect: true
print(
  statsAfter.allocated_bytes - statsBefore.allocated_bytes >= 80000,
  statsAfter.live_bytes >= 80000,
); // expect: true true
