// A copy has no holes, and leaves the original unchanged.
// eslint-disable-next-line no-sparse-arrays
const array = [3, , 1];
console.log(array.toSorted(), array.toReversed()); // expect: [ 1, 3, undefined ] [ 1, undefined, 3 ]
console.log(array.toSpliced(0, 2, 'a'), array.with(-2, 0)); // expect: [ 'a', 1 ] [ 3, 0, 1 ]
console.log(array); // expect: [ 3, <1 empty item>, 1 ]
const bytes = Uint8Array.of(10, 9, 11);
print(bytes.toSorted(), bytes.toReversed(), bytes.with(0, 257), bytes); // expect: 9,10,11 11,9,10 1,9,11 10,9,11

async function* generate() {
  yield* [1, 2];
}
Promise.all([
  Array.fromAsync(generate(), async (n) => n * 2),
  Array.fromAsync([Promise.resolve(5)]),
  Array.fromAsync({ length: 1, 0: Promise.resolve(6) }),
]).then((arrays) => print(...arrays)); // expect: 2,4 5 6
