// Stringifies rows with class instances and a getter, indented (after djs)
'use strict';

const rowCount = gclab.size('rows', 2000, 8);
const roundCount = gclab.size('rounds', 10, 2);

class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }

  get sum() {
    return this.x + this.y;
  }
}

function runWorkload() {
  const rows = [];
  for (let i = 0; i < rowCount; i++) {
    rows.push({
      id: i,
      name: `item ${i}`,
      size: 37 * i,
      tags: ['a', 'b'],
      at: new Point(i, i + 1),
    });
  }
  Object.defineProperty(rows[5 % rowCount], 'computed', { enumerable: true, get: () => 42 });
  let checksum = 0;
  for (let round = 0; round < roundCount; round++) checksum += JSON.stringify(rows, null, 2).length;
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
  const fixedText = '[,\n    "computed": 42\n]';
  const rowTemplate =
    '\n  {\n    "id": ,\n    "name": "item ",\n    "size": ,' +
    '\n    "tags": [\n      "a",\n      "b"\n    ],' +
    '\n    "at": {\n      "x": ,\n      "y": \n    }\n  }';
  const digitCount =
    3 * countDigits(count, 1) + (countDigits(count + 1, 1) - 1) + countDigits(count, 37);
  return fixedText.length + count * rowTemplate.length + (count - 1) + digitCount;
}

var result = runWorkload();
assertEqual(result.checksum, roundCount * computeTextLength(rowCount));
if (rowCount === 2000 && roundCount === 10) assertEqual(result.checksum, 3192820);
print(result.checksum);
