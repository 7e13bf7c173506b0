const formatArray = (array) => JSON.stringify(array) + Object.keys(array).length;

const list = [1, 2, 3];
print(list.push(4, 5), list.pop(), list.shift(), list.unshift(8, 9), list); // expect: 5 5 1 5 8,9,2,3,4
print(list.splice(1, 2, 'a', 'b', 'c'), list); // expect: 9,2 8,a,b,c,3,4
print(list.splice(-2), list.splice().length, list); // expect: 3,4 0 8,a,b,c
print(list.reverse(), [1, 2, 3, 4, 5].copyWithin(1, 0, 3)); // expect: c,b,a,8 1,1,2,3,5
print(new Array(4).fill(7, 1, -1)); // expect: ,7,7,

// An array literal's elements are copy-on-write: mutating one instance must not affect the next.
const makeArray = () => [1, 2, 3];
makeArray().pop();
makeArray().shift();
makeArray().reverse();
makeArray().fill(0);
makeArray().splice(0, 1, 9);
print(makeArray()); // expect: 1,2,3

const sparseArray = [1, 2, 3, 4];
delete sparseArray[1];
print(formatArray(sparseArray.slice()), formatArray(sparseArray.concat(5, [6]))); // expect: [1,null,3,4]3 [1,null,3,4,5,6]5
sparseArray.shift();
print(formatArray(sparseArray), sparseArray.includes(undefined), sparseArray.indexOf(undefined)); // expect: [null,3,4]2 true -1

const arrayLike = { length: 2, 0: 'a', 1: 'b' };
Array.prototype.unshift.call(arrayLike, 'z');
Array.prototype.pop.call(arrayLike);
print(JSON.stringify(arrayLike)); // expect: {"0":"z","1":"a","length":2}

// slice() reads `length` before it converts its index arguments.
const shrinkingArray = [1, 2, 3];
print(formatArray(shrinkingArray.slice({ valueOf: () => (shrinkingArray.length = 1) }))); // expect: [null,null]0

try {
  Object.freeze([1]).push(2);
} catch (error) {
  print(error.name); // expect: TypeError
}
