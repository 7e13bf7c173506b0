// Deleting all entries of a Map frees its hash table, and its iterators remain valid.
// needs collection
// stress: off
const measureLiveBytes = () => (gc(), gclab.stats().live_bytes);
const initialLiveBytes = measureLiveBytes();
const map = new Map();
for (let i = 0; i < 50000; i++) map.set(i, i);
for (let i = 0; i < 50000; i++) map.delete(i);
print(measureLiveBytes() - initialLiveBytes < 100000); // expect: true

for (let i = 0; i < 500; i++) map.set(i, i);
const iterator = map.keys();
iterator.next();
for (let i = 0; i < 500; i++) map.delete(i);
print(map.set('later', 1).size, iterator.next().value); // expect: 1 later
