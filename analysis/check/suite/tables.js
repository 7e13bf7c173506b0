// Maps and Sets with object keys must preserve order, iterators and lookups when the keys move.
const keyCount = 400;
const oldKeys = Array.from({ length: 50 }, (_, id) => ({ id }));
const oldMap = new Map(oldKeys.map((key) => [key, key.id]));
gclab.seal();

const keys = [];
const map = new Map();
const set = new Set();
const iterator = map.keys();
globalThis.retained = { oldMap, keys, map, set, iterator };
let sum = 0;
for (let id = 0; id < keyCount; id++) {
  const garbage = new Array(20).fill(id);
  const key = id % 5 ? { id } : Symbol('key ' + garbage.length);
  keys.push(key);
  map.set(key, { id }).set('text ' + id, id);
  set.add(key);
  if (id % 8 === 0) oldMap.set(key, id);
  if (id % 3 === 0) map.delete(keys[id >> 1]);
  if (id % 2 === 1) sum += iterator.next().value.id ?? 1;
  sum += (map.get(keys[(id * 7) % keys.length])?.id ?? -1) + oldMap.get(oldKeys[id % 50]);
  if (id % 150 === 0) gc();
}
print(
  sum,
  map.size,
  keys.every((key) => set.has(key)),
  keys.filter((key) => oldMap.has(key)).length,
);
print(
  [...set].every((key, i) => key === keys[i]),
  [...iterator].length,
);
