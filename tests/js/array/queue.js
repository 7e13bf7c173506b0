// shift() switches a long array to a queue representation. Applies random operations to such an
// array and to an array-like object, `model`, and compares the results.
let randomState = 3;
const getRandomInt = (limit) => (randomState = (randomState * 16807) % 2147483647) % limit;
const callArrayMethod = (name, list, ...values) => Array.prototype[name].call(list, ...values);
const operations = [
  (list, operand) => callArrayMethod('push', list, operand, operand + 1),
  (list, operand) => callArrayMethod('unshift', list, operand, -operand),
  (list) => callArrayMethod('shift', list),
  (list) => callArrayMethod('shift', list),
  (list) => callArrayMethod('pop', list),
  (list, operand) => list[operand % 80],
  (list, operand) => (list[operand % 50] = operand),
  (list, operand) => {
    list[list.length] = operand;
    if (list !== array) list.length++;
  },
  (list) => {
    delete (list === array ? {} : list)[list.length - 1];
    list.length--;
  },
  (list, operand) =>
    `${callArrayMethod('slice', list, operand % 40, 45)} ${callArrayMethod('join', list)}`,
  (list, operand) => (operand % 5 ? operand % 70 in list : delete list[operand % 70]),
  (list, operand) =>
    operand % 3 ? (list.named = operand) : callArrayMethod('indexOf', list, list[20]),
];
const array = Array.from({ length: 90 }, (_, i) => i);
const model = { ...array, length: array.length };
let mismatchCount = 0;
for (let i = 0; i < 400; i++) {
  const operation = operations[getRandomInt(operations.length)];
  const operand = getRandomInt(1000);
  if (operation(array, operand) !== operation(model, operand)) mismatchCount++;
}
print(mismatchCount, array.length > 64, array.join() === callArrayMethod('join', model)); // expect: 0 true true

const makeShiftedArray = () => {
  const list = new Array(70).fill(1);
  list.shift();
  return list;
};
print(
  JSON.stringify(makeShiftedArray()).length,
  Object.keys(makeShiftedArray()).length,
  [...makeShiftedArray()].length,
); // expect: 139 69 69
print(
  Object.freeze(makeShiftedArray())[68],
  Object.create(makeShiftedArray())[68],
  Math.max(...makeShiftedArray()),
); // expect: 1 1 1
const truncatedArray = makeShiftedArray();
truncatedArray.length = 2;
print(truncatedArray); // expect: 1,1
