const mixedValues = [0, 1.5, NaN, 'ab', null, 2, 'ab'];
print(
  mixedValues.indexOf(-0),
  mixedValues.indexOf(3 / 2),
  mixedValues.indexOf(NaN),
  mixedValues.includes(NaN),
); // expect: 0 1 -1 true
print(
  mixedValues.indexOf('a' + mixedValues[3][1]),
  mixedValues.lastIndexOf('ab'),
  mixedValues.indexOf('ab', -1),
); // expect: 3 6 6
print(
  mixedValues.indexOf(mixedValues[1] + 0.5),
  [mixedValues[1] + 0.5].indexOf(2),
  [-0].indexOf(0),
); // expect: 5 0 0
print(mixedValues.lastIndexOf(0, undefined), mixedValues.lastIndexOf(2, -3), mixedValues.at(-2)); // expect: 0 -1 2

const numbers = [1, 2, 3, 4];
const isEven = (n) => n % 2 === 0;
print(numbers.find(isEven), numbers.findIndex(isEven)); // expect: 2 1
print(numbers.findLast(isEven), numbers.findLastIndex(isEven)); // expect: 4 3
print(numbers.some(isEven), numbers.every(isEven), numbers.filter(isEven)); // expect: true false 2,4
print(numbers.reduce((a, b) => a - b)); // expect: -8
print(numbers.reduceRight((a, b) => a + b, '')); // expect: 4321
print([1, [2, [3, [4]]]].flat(2).length, numbers.flatMap((n) => [n, n]).length); // expect: 4 8

// Reading a hole returns the element inherited from the prototype.
Array.prototype[1] = 'inherited';
const sparseArray = new Array(2);
print(sparseArray.indexOf('inherited'), sparseArray.join('|'), sparseArray.pop()); // expect: 1 |inherited inherited
