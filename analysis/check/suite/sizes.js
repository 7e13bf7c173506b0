// Cells of every size class with mixed lifetimes, and enough garbage to trigger a collection.
const survivors = new Array(48).fill(null);
globalThis.retained = survivors;
const allocators = [
  (size) => new Array(size >> 3).fill(survivors[size % 5]?.length),
  (size) => 'x'.repeat(size),
  (size) => new Uint8Array(size).fill(size),
  (size) => new Array(size >> 3).fill({ size }),
];
let sum = 0;
for (let n = 0; n < 2400; n++) {
  const size = n % 300 === 0 ? 70000 + n : n % 20 === 0 ? 7000 + n : n % 4 ? n % 290 : n;
  const cell = allocators[(n + (n >> 2)) % allocators.length](size);
  if (n % 7 === 0) survivors[(n * 5) % survivors.length] = cell;
  sum += survivors[n % survivors.length]?.length ?? 0;
}
gc();
print(sum);
