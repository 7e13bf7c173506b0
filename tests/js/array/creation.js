print(Array(3).length, Array('3'), Array(1, 2), Array.of(3)); // expect: 3 3 1,2 3
print(Array.from('ab', (unit, i) => unit + i)); // expect: a0,b1
print(Array.from({ length: 2, 1: 'x' }), Array.from(new Set([1, 1, 2]))); // expect: ,x 1,2
print(new Array(4294967295).length); // expect: 4294967295
try {
  new Array(1.5);
} catch (error) {
  print(error); // expect: RangeError: Invalid array length
}

class Stack extends Array {}
const stack = Stack.of(1, 2, 3);
const results = [stack.map(String), stack.slice(1), stack.concat(4), stack.splice(0, 1)];
print(results.every((result) => result instanceof Stack)); // expect: true

print([1].concat({ length: 1, 0: 2, [Symbol.isConcatSpreadable]: true })); // expect: 1,2

const cyclic = [1];
cyclic.push(cyclic, 2);
print(cyclic.join('-')); // expect: 1--2

const iterator = ['a'].entries();
print(iterator.next().value, iterator.next().done, iterator); // expect: 0,a true [object Array Iterator]
