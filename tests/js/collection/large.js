// Each loop must take linear time; a quadratic implementation would exceed the timeout.
// stress: off
const ELEMENT_COUNT = 200000;
const cache = new Map();
for (let i = 0; i < 2 * ELEMENT_COUNT; i++) {
  cache.set(i, i);
  if (cache.size > ELEMENT_COUNT) cache.delete(cache.keys().next().value);
}
print(cache.size, cache.keys().next().value); // expect: 200000 200000

const set = new Set();
for (let i = 0; i < ELEMENT_COUNT; i++) set.add(i + 0.5).add(i * 65536);
print(set.size); // expect: 400000
