// C code does not recurse on user data: an operation on deeply nested data either succeeds or
// throws a RangeError.
// stress: off
const DEPTH = 1000000;
const returnsOrThrowsRangeError = (action) => {
  try {
    action();
    return true;
  } catch (error) {
    return error instanceof RangeError;
  }
};

let nested = [];
let rope = '';
for (let i = 0; i < DEPTH; i++) {
  nested = [nested];
  rope = 'some text' + rope;
}
gc();
print(new Map([[rope, 1]]).has(rope), rope.length); // expect: true 9000000
print(returnsOrThrowsRangeError(() => `${nested}`)); // expect: true
print(returnsOrThrowsRangeError(() => nested.flat(Infinity))); // expect: true
print(returnsOrThrowsRangeError(() => JSON.stringify(nested))); // expect: true
print(returnsOrThrowsRangeError(() => JSON.parse('['.repeat(DEPTH) + ']'.repeat(DEPTH)))); // expect: true
print([[1], 2].join()); // expect: 1,2
