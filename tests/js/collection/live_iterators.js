// Mutates a Set at random while iterators are active, and compares each iterator with an index into
// `model`, an array that is never compacted.
let randomState = 7;
const getRandomInt = (limit) => (randomState = (randomState * 16807) % 2147483647) % limit;
const keys = Array.from({ length: 40 }, (_, i) => (i % 2 ? { i } : i));
const set = new Set();
const model = [];
const cursors = [];
let yieldedCount = 0;
let mismatchCount = 0;

for (let i = 0; i < 1500; i++) {
  const key = keys[getRandomInt(keys.length)];
  const choice = getRandomInt(100);
  if (choice < 45) {
    if (!set.has(key)) model.push(key);
    set.add(key);
  } else if (choice < 70) {
    if (set.delete(key)) model[model.indexOf(key)] = null;
  } else if (choice < 71) {
    set.clear();
    model.fill(null);
  } else if (choice < 74 || cursors.length === 0) {
    cursors.push({ iterator: set.values(), modelIndex: 0 });
  } else {
    const cursor = cursors[getRandomInt(cursors.length)];
    while (model[cursor.modelIndex] === null) cursor.modelIndex++;
    const expected = model[cursor.modelIndex++];
    if (expected === undefined) cursor.modelIndex = Infinity;
    else yieldedCount++;
    if (cursor.iterator.next().value !== expected) mismatchCount++;
  }
}
print(mismatchCount, yieldedCount > 200); // expect: 0 true

const growingMap = new Map([[0, 0]]);
let visitCount = 0;
growingMap.forEach((value, key) => {
  visitCount++;
  growingMap.delete(key);
  if (key < 20) growingMap.set(key + 1, value);
});
print(visitCount, growingMap.size); // expect: 21 0
