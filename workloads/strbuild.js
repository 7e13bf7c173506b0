// Appends to one long string, then joins many short ones (after djs)
'use strict';

const totalAppendCount = gclab.size('appends', 300000, 300);
const totalPairCount = gclab.size('pairs', 100000, 100);

function runWorkload(appendCount, pairCount) {
  let text = '';
  for (let i = 0; i < appendCount; i++) text += 'line ' + i + '\n';
  const parts = [];
  for (let i = 0; i < pairCount; i++) parts.push(`k${i}=${2 * i}`);
  const query = parts.join('&');
  return { checksum: text.length + query.length, text, parts, query };
}

// Returns the total number of decimal digits in the first `count` multiples of `step`, from 0.
function countDigits(count, step) {
  let digitCount = count;
  for (let power = 10; power <= (count - 1) * step; power *= 10) {
    digitCount += count - Math.ceil(power / step);
  }
  return digitCount;
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(totalAppendCount, totalPairCount);
assertEqual(result.text.length, 6 * totalAppendCount + countDigits(totalAppendCount, 1));
assertEqual(
  result.query.length,
  3 * totalPairCount - 1 + countDigits(totalPairCount, 1) + countDigits(totalPairCount, 2),
);
if (totalAppendCount === 300000 && totalPairCount === 100000) assertEqual(result.checksum, 4822224);
print(result.checksum);
