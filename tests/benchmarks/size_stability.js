#!/usr/bin/env node
// Measures whether a comparison's result holds at a nearby size. Each workload runs at its default
// sizes, and again with its first size of at least 20 reduced by 5%. The two intervals of each arm
// and metric should overlap, and no verdict should change between better and worse.
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');

const SIZE_FACTOR = 0.95;
const MIN_SIZE = 20;

const { values: options, positionals: requestedWorkloads } = parseArgs({
  allowPositionals: true,
  options: {
    gclab: { type: 'string', default: 'build/gclab' },
    output: { type: 'string', short: 'o', default: 'build/size-stability' },
    gc: { type: 'string', multiple: true, default: ['minor', 'frontier', 'cheney', 'immix'] },
    runs: { type: 'string', default: '30' },
    perturb: { type: 'string', default: 'scaled' },
    jobs: { type: 'string', short: 'j' },
  },
});

function runGclab(argv) {
  return execFileSync(options.gclab, argv, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

// Returns { name, size, value } for each bundled workload that has a size of at least MIN_SIZE.
function listBundledSizes() {
  const directory = path.join(__dirname, '../../workloads');
  return fs.globSync('*.js', { cwd: directory }).flatMap((file) => {
    const source = fs.readFileSync(path.join(directory, file), 'utf8');
    const match = source.matchAll(/gclab\.size\('([\w-]+)', (\d+)/g).find((m) => m[2] >= MIN_SIZE);
    return match ? { name: path.basename(file, '.js'), size: match[1], value: +match[2] } : [];
  });
}

// `text` is a bundled workload's name, or NAME,SIZE=VALUE to choose the size that varies.
function parseWorkload(text, bundledSizes) {
  const [, name, size, value] = text.match(/^(.*),([\w-]+)=(\d+)$/) ?? [];
  const workload = name ? { name, size, value: +value } : bundledSizes.find((w) => w.name === text);
  if (!workload) throw new Error(`'${text}' has no size of at least ${MIN_SIZE}`);
  return workload;
}

// Returns the rows of comparisons.csv for single workloads, as objects.
function compareAtSize(workloads, factor) {
  const directory = path.join(options.output, `size-${factor}`);
  runGclab([
    'compare',
    ...options.gc.flatMap((spec) => ['--gc', spec]),
    ...['--runs', options.runs, '--perturb', options.perturb, '--timing', 'off', '-o', directory],
    ...(options.jobs ? ['--jobs', options.jobs] : []),
    ...workloads.map(({ name, size, value }) => `${name},${size}=${Math.round(value * factor)}`),
  ]);
  const [header, ...records] = fs
    .readFileSync(path.join(directory, 'comparisons.csv'), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/));
  return records
    .map((cells) => Object.fromEntries(header.map((column, index) => [column, cells[index]])))
    .filter((row) => row.scope === 'workload');
}

// `digits` is the number of decimals to which the bounds are rounded first.
function haveOverlap([first, second], digits) {
  const round = (bound) => +(+bound).toFixed(digits);
  return round(first.low) <= round(second.high) && round(second.low) <= round(first.high);
}

function isReversed(pair, column) {
  return ['better', 'worse'].every((verdict) => pair.some((row) => row[column] === verdict));
}

function formatPair(pair) {
  const intervals = pair.map((row) => `[${(+row.low).toFixed(4)}, ${(+row.high).toFixed(4)}]`);
  return `${pair[0].workload} ${pair[0].arm} ${pair[0].metric}: ${intervals.join(' and ')}`;
}

const bundledSizes = listBundledSizes();
const workloads = requestedWorkloads.length
  ? requestedWorkloads.map((text) => parseWorkload(text, bundledSizes))
  : bundledSizes;
const fullRows = compareAtSize(workloads, 1);
const reducedRows = compareAtSize(workloads, SIZE_FACTOR);
const pairs = fullRows
  .map((row, index) => [row, reducedRows[index]])
  .filter((pair) => pair.every((row) => row.estimand === 'ratio' && row.low !== ''));
const disjointPairs = pairs.filter((pair) => !haveOverlap(pair, 3));
const reversedPairs = pairs.filter(
  (pair) => isReversed(pair, 'metric_verdict') || isReversed(pair, 'verdict'),
);
for (const pair of disjointPairs) console.error(`disjoint: ${formatPair(pair)}`);
for (const pair of reversedPairs) console.error(`reversed: ${formatPair(pair)}`);
console.log(
  JSON.stringify({
    workloads: workloads.length,
    pairs: pairs.length,
    overlapping_as_printed: pairs.length - disjointPairs.length,
    overlapping_unrounded: pairs.filter((pair) => haveOverlap(pair, 15)).length,
    reversed_verdicts: reversedPairs.length,
  }),
);
