print([10, 9, 1, 'b', 'a', true].sort()); // expect: 1,10,9,a,b,true
print(['prefix b', 'prefix', 'prefix a', '', '\u0100'].sort().join('|')); // expect: |prefix|prefix a|prefix b|Ā
print(['id 20', 'id 100000', 'id 1', 'id 100001', 'id '].sort().join('|')); // expect: id |id 1|id 100000|id 100001|id 20

const sparseArray = [3, undefined, 0, 1];
delete sparseArray[2];
sparseArray.sort();
print(Object.keys(sparseArray), sparseArray.length, sparseArray[2]); // expect: 0,1,2 4 undefined

let randomState = 1;
const getRandomInt = (limit) => (randomState = (randomState * 16807) % 2147483647) % limit;
const isStablySorted = (list) =>
  list.every((b, i) => i === 0 || (list[i - 1].key - b.key || list[i - 1].index - b.index) < 0);
const sizes = [0, 1, 2, 8, 9, 17, 70];
const makeRecords = (length) =>
  Array.from({ length }, (_, index) => ({ key: getRandomInt(5), index }));
print(sizes.every((size) => isStablySorted(makeRecords(size).sort((a, b) => a.key - b.key)))); // expect: true

const shuffled = Array.from({ length: 30 }, (_, i) => i).sort(() => getRandomInt(3) - 1);
print(new Set(shuffled).size); // expect: 30

// If the comparator throws, the array is unchanged.
const unsortedArray = [3, 2, 1];
try {
  unsortedArray.sort((a) => (a === 1 ? a.b.c : -1));
} catch {
  print(unsortedArray); // expect: 3,2,1
}
