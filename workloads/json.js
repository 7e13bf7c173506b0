// Stringifies and parses a live table of rows (after djs)
'use strict';

const rowCount = gclab.size('rows', 2000, 12);
const roundCount = gclab.size('rounds', 10, 2);

function makeRows(count) {
  const rows = [];
  for (let i = 0; i < count; i++) {
    rows.push({
      id: i,
      name: `item ${i}`,
      path: `/src/file_${i}.ts`,
      size: 37 * i,
      tags: ['a', 'b'],
      ok: i % 2 === 0,
    });
  }
  return rows;
}

function runWorkload() {
  const rows = makeRows(rowCount);
  let checksum = 0;
  for (let round = 0; round < roundCount; round++) {
    const text = JSON.stringify(rows);
    const copy = JSON.parse(text);
    checksum += text.length + copy.length;
  }
  return { checksum, rows };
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

function computeTextLength(count) {
  const rowTemplate =
    '{"id":,"name":"item ","path":"/src/file_.ts","size":,"tags":["a","b"],"ok":true},';
  return (
    1 +
    count * rowTemplate.length +
    3 * countDigits(count, 1) +
    countDigits(count, 37) +
    Math.floor(count / 2)
  );
}

var result = runWorkload();
assertEqual(result.checksum, roundCount * (computeTextLength(rowCount) + rowCount));
if (rowCount === 2000 && roundCount === 10) assertEqual(result.checksum, 1953680);
print(result.checksum);
