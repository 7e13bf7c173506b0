// Splices near either end of a long array agree with the generic algorithm on an array-like object.
let seed = 1;
const drawInteger = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const array = Array.from({ length: 300 }, (_, i) => i);
const model = { ...array, length: array.length };
let mismatchCount = 0;
for (let step = 0; step < 400; step++) {
  const start = step % 50 === 49 ? drawInteger(array.length) : drawInteger(9) - 4;
  const items = Array.from({ length: drawInteger(4) }, (_, i) => ({ id: step * 4 + i }));
  const removedCount = drawInteger(4);
  const removed = array.splice(start, removedCount, ...items);
  const expected = Array.prototype.splice.call(model, start, removedCount, ...items);
  mismatchCount += JSON.stringify(removed) !== JSON.stringify(expected);
}
print(mismatchCount, JSON.stringify(array) === JSON.stringify(Array.from(model))); // expect: 0 true
