// Builtins that move or fill many slots of an old array at once, across cards and lines.
const length = 1200;
const array = Array.from({ length }, (_, i) => i);
globalThis.retained = array;
gclab.seal();

const makeYoungObject = (n) => ({ n });
const getSortKey = (item) => (typeof item === 'number' ? item : item.n);
const rangeOperations = [
  (n) => {
    array[3] = makeYoungObject(n);
    array.copyWithin(900, 0, 10);
    array[3] = 3;
  },
  (n) => {
    array[1100] = makeYoungObject(n);
    array.copyWithin(200, 1090);
    array[1100] = 0;
  },
  (n) => array.fill(makeYoungObject(n), 400, 700),
  (n) => {
    array[length - 1] = makeYoungObject(n);
    array.splice(10, 300);
    array.push(...new Array(300).fill(n));
  },
  (n) => {
    array[20] = makeYoungObject(n);
    array.length -= 200;
    array.splice(5, 0, ...new Array(200).fill(n));
  },
  (n) => {
    array.pop();
    array.unshift(makeYoungObject(n));
  },
  (n) => {
    array.shift();
    array.push(makeYoungObject(n));
  },
  (n) => {
    array[0] = makeYoungObject(n);
    array.reverse();
  },
  () => array.fill(0, 100, 1000),
];
for (let n = 0; n < 4 * rangeOperations.length; n++) {
  rangeOperations[n % rangeOperations.length](n);
  gclab.minor();
  let sum = 0;
  for (let i = n % 7; i < length; i += 7) sum += getSortKey(array[i]);
  print(sum);
}
print(
  array
    .sort((a, b) => getSortKey(b) - getSortKey(a))
    .slice(0, 5)
    .map(getSortKey)
    .join(),
);
