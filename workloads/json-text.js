// Stringifies and parses records of source text, with a tiny live set (after djs)
'use strict';

const roundCount = gclab.size('rounds', 3000, 12);

function makeSourceLine(i) {
  return i % 7 === 0
    ? `  throw new Error("case ${i}");`
    : `  const value${i} = compute(${i}, "text");`;
}

function runWorkload() {
  const lines = Array.from({ length: 60 }, (_, i) => makeSourceLine(i));
  let checksum = 0;
  for (let round = 0; round < roundCount; round++) {
    const path = `src/module${round % 60}/file${round % 60}.ts`;
    const text = lines.slice(0, 20 + (round % 40)).join('\n');
    const copy = JSON.parse(JSON.stringify({ path, text }));
    checksum += copy.text.length + copy.path.length;
  }
  return { checksum, lines };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

function computeExpectedChecksum(lines) {
  const countRoundsWithResidue = (residue, period) => Math.ceil((roundCount - residue) / period);
  let total = 0;
  let textLength = -1;
  for (let i = 0; i < 60; i++) {
    total += countRoundsWithResidue(i, 60) * (i < 10 ? 20 : 22);
    if (i >= 20) total += countRoundsWithResidue(i - 20, 40) * textLength;
    textLength += lines[i].length + 1;
  }
  return total;
}

var result = runWorkload();
assertEqual(result.checksum, computeExpectedChecksum(result.lines));
if (roundCount === 3000) assertEqual(result.checksum, 4465475);
print(result.checksum);
