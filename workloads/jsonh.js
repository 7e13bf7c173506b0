// Stringifies and parses a live table of rows, then traverses each copy (after djs)
'use strict';

const rowCount = gclab.size('rows', 2000, 12);
const roundCount = gclab.size('rounds', 20, 2);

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
    const copy = JSON.parse(JSON.stringify(rows));
    for (const row of copy) {
      checksum += row.size + row.name.length + (row.ok ? 1 : 0);
    }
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

function computeRowChecksum(count) {
  return (37 * count * (count - 1)) / 2 + 5 * count + countDigits(count, 1) + Math.ceil(count / 2);
}

var result = runWorkload();
assertEqual(result.checksum, roundCount * computeRowChecksum(rowCount));
if (rowCount === 2000 && roundCount === 20) assertEqual(result.checksum, 1479617800);
print(result.checksum);
