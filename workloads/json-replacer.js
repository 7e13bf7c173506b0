// Stringifies rows through a replacer function and through a list of keys (after djs)
'use strict';

const rowCount = gclab.size('rows', 2000, 8);
const roundCount = gclab.size('rounds', 5, 2);

function makeRows(count) {
  const rows = [];
  for (let i = 0; i < count; i++) {
    rows.push({
      id: i,
      name: `item ${i}`,
      path: `/src/file_${i}.ts`,
      size: 37 * i,
      tags: ['a', 'b'],
      secret: `x${i}`,
    });
  }
  return rows;
}

function runWorkload() {
  const rows = makeRows(rowCount);
  let checksum = 0;
  for (let round = 0; round < roundCount; round++) {
    checksum += JSON.stringify(rows, (key, value) => (key === 'secret' ? undefined : value)).length;
    checksum += JSON.stringify(rows, ['id', 'name', 'size']).length;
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
  const replacerRowTemplate =
    '{"id":,"name":"item ","path":"/src/file_.ts","size":,"tags":["a","b"]},';
  const keyListRowTemplate = '{"id":,"name":"item ","size":},';
  return (
    2 +
    count * (replacerRowTemplate.length + keyListRowTemplate.length) +
    5 * countDigits(count, 1) +
    2 * countDigits(count, 37)
  );
}

var result = runWorkload();
assertEqual(result.checksum, roundCount * computeTextLength(rowCount));
if (rowCount === 2000 && roundCount === 5) assertEqual(result.checksum, 1289230);
print(result.checksum);
