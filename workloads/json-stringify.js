// Updates and stringifies one small nested object (after Cynic)
'use strict';

const iterationCount = gclab.size('iterations', 25000, 30);

function runWorkload(count) {
  const object = { name: 'item', id: 0, tags: ['a', 'b', 'c'], meta: { n: 0, ok: true, by: 'x' } };
  let checksum = 0;
  for (let i = 0; i < count; i++) {
    object.id = i;
    object.meta.n = 2 * i;
    checksum += JSON.stringify(object).length;
  }
  return { checksum, object };
}

// Returns the total number of decimal digits in the first `count` multiples of `step`, from 0.
function countDigits(count, step) {
  let digitCount = count;
  for (let power = 10; power <= (count - 1) * step; power *= 10) {
    digitCount += count - Math.ceil(power / step);
  }
  return digitCount;
}

function computeExpectedChecksum() {
  const jsonTemplate =
    '{"name":"item","id":,"tags":["a","b","c"],"meta":{"n":,"ok":true,"by":"x"}}';
  return (
    iterationCount * jsonTemplate.length +
    countDigits(iterationCount, 1) +
    countDigits(iterationCount, 2)
  );
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(iterationCount);
assertEqual(result.checksum, computeExpectedChecksum());
print(result.checksum);
