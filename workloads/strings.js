// Appends, joins, searches and splits strings, and retains them all (after djs)
'use strict';

const totalLetterCount = gclab.size('letters', 200000, 300);
const totalItemCount = gclab.size('items', 50000, 260);
const totalSearchCount = gclab.size('searches', 200, 3);

function runWorkload(letterCount, itemCount, searchCount) {
  let text = '';
  for (let i = 0; i < letterCount; i++) text += String.fromCharCode(97 + (i % 26));
  const parts = [];
  for (let i = 0; i < itemCount; i++) parts.push('item ' + i);
  const joined = parts.join(', ');
  let matchCount = 0;
  for (let i = 0; i < searchCount; i++) {
    if (joined.indexOf('item ' + 250 * i) > 0) matchCount++;
  }
  const substrings = joined.split(', ');
  const checksum = text.length + joined.length + substrings.length + matchCount;
  return { checksum, text, parts, joined, substrings };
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

function computeExpectedChecksum() {
  const matchCount = Math.max(0, Math.min(totalSearchCount, Math.ceil(totalItemCount / 250)) - 1);
  return (
    totalLetterCount +
    (7 * totalItemCount - 2 + countDigits(totalItemCount, 1)) +
    totalItemCount +
    matchCount
  );
}

var result = runWorkload(totalLetterCount, totalItemCount, totalSearchCount);
assertEqual(result.checksum, computeExpectedChecksum());
if (totalLetterCount === 200000 && totalItemCount === 50000 && totalSearchCount === 200)
  assertEqual(result.checksum, 839087);
print(result.checksum);
