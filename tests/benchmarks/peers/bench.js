#!/usr/bin/env node
// Runs gclab interleaved with QuickJS, Hermes and node --jitless, and prints the ratios. It is a
// benchmark, not a test: it fails only if gclab fails or the engines' outputs differ.
'use strict';

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');
const {
  writeEmptyScript,
  installPeers,
  measurePeakRssMib,
  writePortableScript,
  selectPeerCommand,
  timeRun,
} = require('./engines.js');

const { values: options, positionals: requestedSections } = parseArgs({
  allowPositionals: true,
  options: {
    build: { type: 'string', default: 'build' },
    runs: { type: 'string', default: '5' },
    gc: { type: 'string', default: 'frontier' },
    suite: { type: 'string', multiple: true, default: ['@npm', '@octane', '@jetstream'] },
  },
});

const workDirectory = path.resolve(options.build, 'peers');
const peers = installPeers(workDirectory);
const makeGclabCommand = (strategy, ...args) => [
  path.resolve(options.build, 'gclab'),
  'run',
  '--gc',
  strategy,
  ...args,
];

// Returns the `name` and `script` of each workload that `references` stand for. If a suite has not
// been added, gclab prints how to add it, and the result is empty.
function findWorkloads(...references) {
  const { stdout } = spawnSync(
    path.resolve(options.build, 'gclab'),
    ['suite', 'show', ...references],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
      encoding: 'utf8',
    },
  );
  return [...stdout.matchAll(/^([^,\t]*).*\t(.*)$/gm)].map(([, name, script]) => ({
    name,
    script,
  }));
}

const computeMedian = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const computeGeomean = (numbers) =>
  Math.exp(numbers.reduce((sum, n) => sum + Math.log(n), 0) / numbers.length);

const labelWidth = 42;

function printRow(label, ...cells) {
  const formatCell = (cell) => (typeof cell === 'number' ? cell.toFixed(3) : (cell ?? 'fails'));
  console.log(
    label.padEnd(labelWidth) + cells.map((cell) => formatCell(cell).padStart(12)).join(''),
  );
}

// Runs `commands` interleaved, `runCount` times each. Returns the median of `getMetric(run)` for
// each command, or undefined for a peer that fails, for example on unsupported syntax.
async function measureInterleaved(
  commands,
  getMetric = (run) => run.seconds,
  runCount = Number(options.runs),
) {
  const results = commands.map(() => []);
  for (let round = 0; round < runCount; round++) {
    for (let i = 0; i < commands.length; i++) {
      const commandIndex = (i + round) % commands.length;
      results[commandIndex].push(await timeRun(commands[commandIndex]));
    }
  }
  const distinctOutputs = new Set(results.flat().flatMap((run) => (run ? [run.output] : [])));
  if (results[0].includes(null) || distinctOutputs.size > 1)
    throw new Error(`gclab failed, or the engines' outputs differ: ${commands[0].join(' ')}`);
  return results.map((commandRuns) =>
    commandRuns.includes(null) ? undefined : computeMedian(commandRuns.map(getMetric)),
  );
}

async function comparePrograms(title, strategy, workloads, peerNames) {
  console.log(`\n${title}: median seconds, and gclab --gc ${strategy} over the fastest peer`);
  printRow('', 'gclab', ...peerNames, 'ratio');
  const ratios = [];
  for (const { name, script } of workloads) {
    const file = writePortableScript(workDirectory, script);
    const commands = [makeGclabCommand(strategy, file)];
    for (const peer of peerNames) commands.push(await selectPeerCommand(peers[peer], file));
    const [gclabSeconds, ...peerSeconds] = await measureInterleaved(commands);
    const hasPeer = peerSeconds.some(Boolean);
    if (hasPeer) ratios.push(gclabSeconds / Math.min(...peerSeconds.filter(Boolean)));
    printRow(name, gclabSeconds, ...peerSeconds, hasPeer ? ratios.at(-1) : '');
  }
  printRow('geomean', '', ...peerNames.map(() => ''), computeGeomean(ratios));
}

const sections = {
  allocation: () =>
    comparePrograms(
      'Allocation-heavy programs',
      options.gc,
      [
        ...findWorkloads('splay', 'binary-trees', 'gcbench'),
        ...findWorkloads(
          ...['splay', 'deltablue', 'raytrace', 'earley-boyer'].map((name) => `@octane/${name}`),
        ),
      ],
      Object.keys(peers),
    ),

  workloads: () =>
    comparePrograms(
      'The main workloads',
      'minor',
      findWorkloads(
        ...`props pi-like strbuild strings json jsonh json-indent json-replacer arrays higher-order
            forof loop splay binary-trees gcbench`.split(/\s+/),
      ),
      ['quickjs'],
    ),

  async suites() {
    for (const suite of options.suite) {
      const workloads = findWorkloads(suite);
      if (workloads.length > 0)
        await comparePrograms(suite, options.gc, workloads, Object.keys(peers));
    }
  },

  memory() {
    console.log(`\nPeak RSS in MiB, and gclab --gc ${options.gc} over QuickJS`);
    printRow('', 'gclab', 'quickjs', 'ratio');
    for (const { name, script } of [...findWorkloads('splay'), ...findWorkloads('@octane/splay')]) {
      const file = writePortableScript(workDirectory, script);
      const [gclabValue, peerValue] = [makeGclabCommand(options.gc), peers.quickjs].map((command) =>
        measurePeakRssMib(workDirectory, [...command, file]),
      );
      printRow(name, gclabValue, peerValue, gclabValue / peerValue);
    }
  },

  async collection() {
    console.log(
      '\nA full collection of a million objects: median ms, gclab --gc compact over Hermes',
    );
    printRow('', 'gclab', 'hermes', 'ratio');
    for (const [label, sizes] of [
      ['all live', {}],
      ['half dead', { garbage: 1 }],
    ]) {
      const file = writePortableScript(workDirectory, path.join(__dirname, 'collection.js'), sizes);
      const [gclabValue, peerValue] = await measureInterleaved(
        [makeGclabCommand('compact'), peers.hermes].map((command) => [
          'stdbuf',
          '-oL',
          ...command,
          file,
        ]),
        ({ lineTimes }) => 1000 * (lineTimes.end - lineTimes.start),
        3 * Number(options.runs),
      );
      printRow(label, gclabValue, peerValue, gclabValue / peerValue);
    }
  },

  async counting() {
    console.log('\nCounting instructions: median seconds, and counted over plain and cachegrind');
    printRow('', 'plain', 'counted', 'cachegrind', '/plain', '/cachegrind');
    const valgrind = [
      'valgrind',
      '--tool=cachegrind',
      '--cache-sim=no',
      '--cachegrind-out-file=/dev/null',
    ];
    for (const name of ['props', 'pi-like', 'splay', 'binary-trees']) {
      const plainCommand = makeGclabCommand('minor', name);
      const countedCommand = [
        path.resolve(options.build, 'gclab-counted'),
        ...plainCommand.slice(1),
      ];
      const [plainSeconds, countedSeconds, cachegrindSeconds] = await measureInterleaved(
        [plainCommand, countedCommand, [...valgrind, ...plainCommand]],
        undefined,
        2 * Number(options.runs) + 1,
      );
      printRow(
        name,
        plainSeconds,
        countedSeconds,
        cachegrindSeconds,
        countedSeconds / plainSeconds,
        countedSeconds / cachegrindSeconds,
      );
    }
  },

  async startup() {
    console.log('\nAn empty script: median ms, and gclab over QuickJS');
    const file = writeEmptyScript(workDirectory);
    const [gclabValue, peerValue] = await measureInterleaved(
      [makeGclabCommand('minor', file), [peers.quickjs[0], file]],
      (run) => 1000 * run.seconds,
      40 * Number(options.runs),
    );
    printRow('', 'gclab', 'quickjs', 'ratio');
    printRow('start-up', gclabValue, peerValue, gclabValue / peerValue);
  },
};

const makeOrdersWorkload = (orderCount) =>
  `${path.join(__dirname, 'orders.js')},orders=${orderCount}`;
const readRows = (file) => fs.readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);

// These sections are slow and use no peer engine, so they run only if named on the command line.
const longSections = {
  async scale() {
    console.log(
      '\nHeaps that grow tenfold. Instructions and ns for each live byte of the last gc(),',
    );
    console.log("and the collector's instructions for each byte allocated");
    printRow('', 'live MiB', 'peak MiB', 'run s', 'gc() instr', 'gc() ns', 'all instr');
    const [statsFile, pauseLogFile] = ['row.json', 'pauses.jsonl'].map((name) =>
      path.join(workDirectory, name),
    );
    const strategies = 'compact minor cards aging cheney marksweep immix rc frontier';
    for (const strategy of strategies.split(' ')) {
      for (const orderCount of [25000, 250000, 2500000]) {
        const command = makeGclabCommand(strategy, '--cap', '4G', makeOrdersWorkload(orderCount));
        const plainRun = await timeRun(['stdbuf', '-oL', ...command]);
        const countedRun = await timeRun([
          ...command,
          '--stats',
          statsFile,
          '--pause-log',
          pauseLogFile,
        ]);
        if (!plainRun || !countedRun) throw new Error(`gclab failed: ${command.join(' ')}`);
        const [row] = readRows(statsFile);
        const pause = readRows(pauseLogFile).findLast(({ cause }) => cause === 'full-requested');
        const liveBytes = pause.used_after_bytes;
        printRow(
          strategy,
          liveBytes / 2 ** 20,
          row.peak_bytes / 2 ** 20,
          plainRun.seconds,
          pause.instructions / liveBytes,
          (1e9 * (plainRun.lineTimes.end - plainRun.lineTimes.start)) / liveBytes,
          row.instructions_gc / row.allocated_bytes,
        );
      }
    }
  },

  async commands() {
    console.log('\nEach command on a program that grows tenfold: seconds');
    const orderCounts = [250, 2500, 25000, 250000];
    printRow('', ...orderCounts.map(String));
    const getOutputPath = (name) => path.join(workDirectory, 'out', name);
    const commands = {
      run: (program) => ['run', program],
      compare: (program) => [
        'compare',
        '--gc',
        'minor',
        '--gc',
        'cards',
        '-o',
        getOutputPath('compare'),
        program,
      ],
      report: () => ['report', getOutputPath('compare'), '-o', getOutputPath('report')],
      merge: () => ['merge', getOutputPath('compare'), '-o', getOutputPath('merge')],
      explain: (program) => ['explain', '-o', getOutputPath('explain'), program],
      check: (program) => ['check', '--mode', 'plain', program],
      minheap: (program) => ['minheap', program],
    };
    const seconds = {};
    for (const orderCount of orderCounts) {
      fs.rmSync(getOutputPath(''), { recursive: true, force: true });
      for (const [name, makeArguments] of Object.entries(commands)) {
        const run = await timeRun([
          path.resolve(options.build, 'gclab'),
          ...makeArguments(makeOrdersWorkload(orderCount)),
        ]);
        (seconds[name] ??= []).push(run?.seconds);
      }
    }
    for (const [name, row] of Object.entries(seconds)) printRow(name, ...row);
  },
};

(async () => {
  const allSections = { ...sections, ...longSections };
  for (const name of requestedSections.length > 0 ? requestedSections : Object.keys(sections)) {
    if (!allSections[name])
      throw new Error(
        `unknown section '${name}'; expected one of: ${Object.keys(allSections).join(', ')}`,
      );
    await allSections[name]();
  }
})().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
