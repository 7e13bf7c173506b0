const getResultOrErrorName = (action) => {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
};
print(new Uint8ClampedArray([-1, 1.5, 2.5, 300]), new Int8Array(new Set([200, '3'])));
// expect: 0,2,2,255 -56,3
print(new Float32Array(5).fill(0.5, 1, -1), Int16Array.of(1, 2, 3).reverse());
// expect: 0,0.5,0.5,0.5,0 3,2,1
print(Float64Array.of(NaN, 1, -0).indexOf(0), Float32Array.of(NaN).includes(NaN)); // expect: 2 true
print(Uint8Array.of(1, 44).indexOf(300), Int32Array.of(5, 5).lastIndexOf(5, -2)); // expect: -1 0

const bytes = Uint8Array.from({ length: 8 }, (_, i) => i + 1);
new Uint16Array(bytes.buffer).set(bytes.subarray(0, 4));
print(bytes, bytes.slice().copyWithin(1, 0)); // expect: 1,0,2,0,3,0,4,0 1,1,0,2,0,3,0,4

const view = new DataView(bytes.buffer, 2);
view.setFloat32(1, 1.5);
print(
  view.getUint16(1),
  view.getUint16(1, true),
  getResultOrErrorName(() => view.getFloat64(0)),
);
// expect: 16320 49215 RangeError
print(
  getResultOrErrorName(() => new Int32Array(bytes.buffer, 1)),
  getResultOrErrorName(() => new ArrayBuffer(2 ** 40)),
);
// expect: RangeError RangeError

// The native sort must match a comparator sort, below and above the length at which it changes
// algorithm.
const specialValues = [NaN, -NaN, Infinity, -Infinity];
const compareNumbers = (a, b) => (a !== a) - (b !== b) || a - b;
let mismatchCount = 0;
for (const Type of [Int8Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array]) {
  for (const length of [20, 200]) {
    const array = Type.from({ length }, (_, i) => specialValues[i] ?? (Math.random() - 0.5) * 1e9);
    if (array.slice().sort().join() !== array.sort(compareNumbers).join()) mismatchCount++;
  }
}
print(mismatchCount, 1 / Float64Array.of(0, -0).sort()[0]); // expect: 0 -Infinity
