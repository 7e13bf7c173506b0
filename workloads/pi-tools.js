// One agent's script whose search and reads are asynchronous tool calls (after djs's pi bench)
'use strict';

const hitCount = gclab.size('hits', 60, 5);

function makeSourceLine(i) {
  return i % 7 === 0
    ? `  throw new Error("case ${i}");`
    : `  const value${i} = compute(${i}, "text");`;
}

// A mock of the host's tools. callTool() returns their results asynchronously, through JSON.
const mockHost = {
  sourceLines: Array.from({ length: 120 }, (_, i) => makeSourceLine(i)),
  searchFiles() {
    return Array.from({ length: hitCount }, (_, i) => ({
      path: `src/module${i}/file${i}.ts`,
      score: 1 / (i + 1),
    }));
  },
  readFile({ path }) {
    return { path, text: this.sourceLines.slice(0, 20 + Number(/\d+/.exec(path)[0])).join('\n') };
  },
};

async function callTool(name, request) {
  return JSON.parse(await JSON.stringify(mockHost[name](request)));
}

async function runWorkload() {
  const hits = await callTool('searchFiles', {});
  const files = [];
  for (let i = 0; i < hits.length; i += 10) {
    const batch = hits.slice(i, i + 10).map(({ path }) => callTool('readFile', { path }));
    files.push(...(await Promise.all(batch)));
  }
  const matches = files
    .map(({ path, text }) => ({
      path,
      lines: text.split('\n').filter((line) => line.includes('throw')),
    }))
    .filter(({ lines }) => lines.length > 0)
    .sort((a, b) => b.lines.length - a.lines.length);
  const output = matches
    .slice(0, 10)
    .map(({ path, lines }) => path.padEnd(40) + String(lines.length).padStart(4));
  const matchCount = matches.reduce((sum, { lines }) => sum + lines.length, 0);
  const paths = matches.slice(0, 20).map(({ path }) => path);
  output.push(
    JSON.stringify({ files: files.length, matches: matchCount, top: paths[0], list: paths }),
  );
  return { matchCount, output };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

function computeExpectedMatchCount() {
  let total = 0;
  for (let i = 0; i < hitCount; i++) total += Math.ceil(Math.min(20 + i, 120) / 7);
  return total;
}

var result;
runWorkload().then((value) => {
  result = value;
});
// The timer callback runs after all promise jobs, and an exception from it fails the run.
setTimeout(() => {
  assertEqual(result.matchCount, computeExpectedMatchCount());
  if (hitCount === 60) assertEqual(result.matchCount, 450);
  print(result.matchCount);
}, 0);
