// Entries with symbol keys stay reachable while dead ones are cleared and live ones move.
const map = new WeakMap();
const liveKeys = [];
for (let i = 0; i < 3000; i++) {
  const key = Symbol();
  map.set(key, [i]);
  if (i % 100 === 0) liveKeys.push(key);
}
print(liveKeys.reduce((sum, key) => sum + map.get(key)[0], 0)); // expect: 43500
