#!/usr/bin/env node
// Compares unperturbed runs under a profile with the measurements of djs in this directory, and
// prints the error of each quantity. README.md defines the columns.
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { parseArgs } = require('node:util');

const STRATEGIES = {
  stock: 'minor,first-full=off',
  promote: 'minor,first-full=off,promote=on',
  aging: 'aging,first-full=off',
};

const { values: options, positionals: requestedWorkloads } = parseArgs({
  allowPositionals: true,
  options: {
    gclab: { type: 'string', default: 'build/gclab' },
    profile: { type: 'string', default: 'djs' },
    // A directory with djs's own scripts, to run in place of the bundled workloads.
    scripts: { type: 'string' },
  },
});

function readTable(name) {
  const lines = fs.readFileSync(path.join(__dirname, name), 'utf8').trim().split('\n');
  const [header, ...rows] = lines.map((line) => line.split('\t'));
  return rows.map((row) => Object.fromEntries(header.map((key, i) => [key, row[i]])));
}

const readJsonLines = (file) => fs.readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);
const computeMean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const formatPercent = (fraction) => `${(100 * fraction).toFixed(1)}%`;

function runGclab({ variant, workload }) {
  using directory = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'gclab-accuracy-'));
  const [rowFile, pauseFile] = ['row', 'pauses'].map((name) => path.join(directory.path, name));
  execFileSync(options.gclab, [
    'run',
    `--profile=${options.profile}`,
    `--gc=${STRATEGIES[variant]}`,
    '--counter=none',
    `--stats=${rowFile}`,
    `--pause-log=${pauseFile}`,
    options.scripts ? path.join(options.scripts, `${workload}.js`) : workload,
  ]);
  return { row: readJsonLines(rowFile)[0], pauses: readJsonLines(pauseFile) };
}

const collections = readTable('collections.tsv');

// Returns the relative error of each quantity of `expected`, a row of runs.tsv.
function computeErrors(expected) {
  const { row, pauses } = runGclab(expected);
  const expectedLiveSizes = collections
    .filter((entry) => entry.variant === expected.variant && entry.workload === expected.workload)
    .map((collection) => +collection.used_after);
  const liveSizes = pauses.map((pause) => pause.used_after_bytes);
  const maxCapacity = Math.max(...expected.arena_capacities_bytes.split(','));
  const ratios = {
    allocated: row.allocated_bytes / expected.allocated_bytes,
    collections: pauses.length / (+expected.minors + +expected.fulls),
    'mean live': computeMean(liveSizes) / computeMean(expectedLiveSizes),
    'max live': Math.max(...liveSizes) / expected.max_live_bytes,
    'max arena': Math.max(...pauses.map((pause) => pause.capacity_before_bytes)) / maxCapacity,
    peak_bytes: row.peak_bytes / expected.held_bytes,
    dlmalloc: row.peak_dlmalloc_bytes / expected.peak_dlmalloc_bytes,
  };
  return Object.fromEntries(Object.entries(ratios).map(([name, ratio]) => [name, ratio - 1]));
}

function printLine(label, cells) {
  console.log(label.padEnd(24) + cells.map((cell) => cell.padStart(13)).join(''));
}

const results = readTable('runs.tsv')
  .filter((run) => requestedWorkloads.length === 0 || requestedWorkloads.includes(run.workload))
  .map((run) => ({ ...run, errors: computeErrors(run) }));
const quantities = Object.keys(results[0].errors);
printLine('', quantities);
for (const { variant, workload, errors } of results)
  printLine(`${variant} ${workload}`, Object.values(errors).map(formatPercent));
for (const [label, rows] of [
  ['mean absolute, stock', results.filter((run) => run.variant === 'stock')],
  ['mean absolute, all', results],
]) {
  const computeMeanError = (name) => computeMean(rows.map((run) => Math.abs(run.errors[name])));
  printLine(label, quantities.map(computeMeanError).map(formatPercent));
}
