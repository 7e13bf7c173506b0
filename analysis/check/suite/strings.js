// Ropes, flattened ropes, append buffers and string slices, in the young and the old region.
const makeSegment = (n) => `piece number ${n}, long enough not to be copied; `;
const oldRopes = Array.from({ length: 100 }, (_, n) => makeSegment(n) + makeSegment(n + 1));
let oldBuffer = makeSegment(0).repeat(8) + makeSegment(1);
oldBuffer += 'x';
gclab.seal();

const retained = { oldRopes, aliases: [], slices: [] };
globalThis.retained = retained;
let sum = 0;
let appended = '';
let prepended = '';
for (let n = 0; n < 1000; n++) {
  appended += n % 97 ? 'line ' + n : '→';
  prepended = n % 100 ? makeSegment(n) + prepended : '';
  oldBuffer += n;
  retained.aliases[n % 16] = n % 2 ? prepended : oldRopes[n % 100];
  if (n % 7 === 0) sum += retained.aliases[(n * 5) % 16]?.charCodeAt(50) | 0;
  if (n % 31 === 0) retained.slices[n % 5] = (makeSegment(n).repeat(30) + n).slice(100, 400 + n);
}
retained.appended = appended;
gc();
print(
  sum,
  appended.length,
  appended.indexOf('line 999'),
  oldBuffer.slice(-12),
  retained.slices.join('').length,
);
