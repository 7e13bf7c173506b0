// The cases that the interpreter's handlers complete without a slow path, beside those they must not.

// Function.prototype.call pads missing arguments, and coerces `this` only for sloppy functions.
function describeCall(first, second) {
  return `${typeof this} ${first} ${second}`;
}
function describeStrictCall(first, second) {
  'use strict';
  return `${typeof this} ${first} ${second}`;
}
print(describeCall.call({}, 1), '|', describeCall.call(1, 2, 3, 4), '|', describeCall.call());
// expect: object 1 undefined | object 2 3 | object undefined undefined
print(describeStrictCall.call(1, 2), '|', describeStrictCall.call.call(describeStrictCall, '', 5));
// expect: number 2 undefined | string 5 undefined
print(Reflect.get.call(null, { x: 1 }, 'x'), Array.prototype.reduce.call([1, 2], (a, b) => a + b));
// expect: 1 3

// Equality of strings that are distinct cells, and of BigInts.
const prefix = 'p'.repeat(40);
print(prefix + 'a' === prefix + 'a', prefix + 'a' == prefix + 'b', prefix + 'é' !== prefix + 'é');
// expect: true false false
const areEqual = (left, right) => [left === right, left == right].join();
print(areEqual(2n ** 70n, 2n ** 70n), areEqual('1', 1), areEqual(1n, 1), areEqual(1n, '1'));
// expect: true,true false,true false,true false,true

// A string's hash does not depend on its width, whatever its length.
const alphabet = 'abcdefghijklmnopqrstuvwxyzé0123456789'.repeat(8);
const wideAlphabet = `\u20ac${alphabet}`;
const lengths = Array.from({ length: alphabet.length }, (_, index) => index);
const narrowKeys = new Set(lengths.map((length) => alphabet.slice(0, length)));
print(lengths.every((length) => narrowKeys.has(wideAlphabet.slice(1, length + 1)))); // expect: true

// Collation skips a common prefix, but never half of a surrogate pair.
print('abcD'.localeCompare('abce'), 'abc'.localeCompare('ab'), 'a\u{10400}b'.localeCompare('a\u{10428}a'));
// expect: -1 1 1

// A missing element is undefined only if nothing else can hold it.
const getElement = (array, index) => array[index];
const dense = Object.assign([0], { '-1': 'negative', [2 ** 32 - 1]: 'large' });
print(getElement(dense, 5), getElement(dense, -1), getElement(dense, 2 ** 32 - 1));
// expect: undefined negative large
const sparse = Object.assign([], { 1e9: 'sparse' });
const proxied = Object.setPrototypeOf([], new Proxy({}, { get: () => 'trap' }));
print(getElement(sparse, 1e9), getElement(proxied, 0)); // expect: sparse trap
Object.setPrototypeOf(dense, { 5: 'inherited' });
print(getElement(dense, 5)); // expect: inherited
