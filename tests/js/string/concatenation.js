// Flat strings, ropes, slices and append buffers must be indistinguishable. Each `text` is compared
// with `codeUnits`, a reference array built by the same operations.
let randomState = 1;
const getRandomInt = (limit) => (randomState = (randomState * 48271) % 2147483647) % limit;
const pool = ['a', 'é', '€', 'line\n', 'x'.repeat(70), 'yz'.repeat(150)].map((text) => ({
  text,
  codeUnits: text.split(''),
}));
const pickEntry = () => pool[getRandomInt(pool.length)];
let mismatchCount = 0;
for (let step = 0; step < 1500; step++) {
  const left = step % 5 > 0 ? pool[pool.length - 1] : pickEntry();
  const right = getRandomInt(8) > 0 ? pool[getRandomInt(5)] : pickEntry();
  const start = getRandomInt(left.codeUnits.length);
  const entry =
    getRandomInt(12) > 0 && left.codeUnits.length < 1500
      ? { text: left.text + right.text, codeUnits: left.codeUnits.concat(right.codeUnits) }
      : { text: left.text.slice(start), codeUnits: left.codeUnits.slice(start) };
  pool.push(entry);
  if (getRandomInt(20) === 0 && entry.text !== entry.codeUnits.join('')) mismatchCount++;
}
for (const { text, codeUnits } of pool) if (text !== codeUnits.join('')) mismatchCount++;
print(mismatchCount, pool.length); // expect: 0 1506

// Two appends to the same string, which ends an append buffer, must not overwrite each other.
let base = '';
for (let i = 0; i < 1000; i++) base += 'ab';
const first = base + '1';
const second = base + '2';
print(first.slice(-3), second.slice(-3), base.length, (first + '€').slice(-3));
// expect: ab1 ab2 2000 b1€
