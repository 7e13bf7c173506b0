// An agent's script that searches, reads and filters files: data lives for one round (after djs)
'use strict';

const roundCount = gclab.size('rounds', 150, 1);
const hitCount = gclab.size('hits', 60, 12);

function makeSourceLine(i) {
  return i % 7 === 0
    ? `  throw new Error("case ${i}");`
    : `  const value${i} = compute(${i}, "text");`;
}

const sourceLines = Array.from({ length: 120 }, (_, i) => makeSourceLine(i));

function searchFiles() {
  const hits = Array.from({ length: hitCount }, (_, i) => ({
    path: `src/module${i}/file${i}.ts`,
    score: 1 / (i + 1),
  }));
  return JSON.parse(JSON.stringify(hits));
}

function readFile(request) {
  const fileIndex = Number(/\d+/.exec(request.path)?.[0]);
  const text = sourceLines.slice(0, 20 + fileIndex).join('\n');
  return JSON.parse(JSON.stringify({ path: request.path, text }));
}

function runRound() {
  const hits = searchFiles();
  const files = [];
  for (let i = 0; i < hits.length; i += 10) {
    files.push(...hits.slice(i, i + 10).map((hit) => readFile({ path: hit.path })));
  }
  const matches = files
    .map((file) => ({
      path: file.path,
      lines: file.text.split('\n').filter((line) => line.includes('throw')),
    }))
    .filter((match) => match.lines.length > 0)
    .sort((a, b) => b.lines.length - a.lines.length);

  const output = [];
  for (const match of matches.slice(0, 10)) {
    output.push(match.path.padEnd(40) + String(match.lines.length).padStart(4));
  }
  output.push(
    JSON.stringify({
      files: files.length,
      matches: matches.reduce((sum, match) => sum + match.lines.length, 0),
      top: matches[0]?.path,
      list: matches.slice(0, 20).map((match) => match.path),
    }),
  );
  return output;
}

function runWorkload() {
  let output = [];
  for (let i = 0; i < roundCount; i++) output = runRound();
  return { checksum: output.length, output };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

function checkSummary(text) {
  let totalMatchCount = 0;
  let maxMatchCount = 0;
  let topFileIndex = 0;
  for (let i = 0; i < hitCount; i++) {
    const matchCount = Math.ceil(Math.min(20 + i, sourceLines.length) / 7);
    totalMatchCount += matchCount;
    if (matchCount > maxMatchCount) [maxMatchCount, topFileIndex] = [matchCount, i];
  }
  const summary = JSON.parse(text);
  assertEqual(summary.matches, totalMatchCount);
  assertEqual(summary.top, `src/module${topFileIndex}/file${topFileIndex}.ts`);
  if (hitCount === 60) assertEqual(text.length, 566);
}

var result = runWorkload();
assertEqual(result.checksum, Math.min(hitCount, 10) + 1);
checkSummary(result.output[result.checksum - 1]);
print(result.checksum);
