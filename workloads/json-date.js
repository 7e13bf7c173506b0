// Stringifies nested rows, one of which contains a Date (after djs)
'use strict';

const rowCount = gclab.size('rows', 2000, 8);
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
      meta: { ok: i % 2 === 0, n: [i, i + 1] },
    });
  }
  return rows;
}

function runWorkload() {
  const rows = makeRows(rowCount);
  const date = new Date(Date.UTC(2024, 0, 2, 3, 4, 5));
  rows[Math.floor(rowCount / 2)].when = date;
  let checksum = 0;
  for (let round = 0; round < roundCount; round++)
    checksum += JSON.stringify({ rows, at: date }).length;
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
  const fixedText = '{"rows":[,"when":"2024-01-02T03:04:05.000Z"],"at":"2024-01-02T03:04:05.000Z"}';
  const rowTemplate =
    '{"id":,"name":"item ","path":"/src/file_.ts","size":,"tags":["a","b"],' +
    '"meta":{"ok":true,"n":[,]}}';
  const digitCount =
    4 * countDigits(count, 1) + (countDigits(count + 1, 1) - 1) + countDigits(count, 37);
  return (
    fixedText.length + count * rowTemplate.length + (count - 1) + digitCount + Math.floor(count / 2)
  );
}

var result = runWorkload();
assertEqual(result.checksum, roundCount * computeTextLength(rowCount));
if (rowCount === 2000 && roundCount === 10) assertEqual(result.checksum, 2412260);
print(result.checksum);
