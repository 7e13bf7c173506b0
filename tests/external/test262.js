#!/usr/bin/env node
// Runs the in-scope tests of a checkout of github.com/tc39/test262.
'use strict';

const { spawn } = require('node:child_process');
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const readline = require('node:readline');
const { parseArgs } = require('node:util');
const { readTest, getExclusionReason } = require('./test262-scope.js');
const { exitWithError } = require('./exit.js');

const usage = `usage: tests/external/test262.js [OPTIONS] CHECKOUT [PATH...] [-- OPTIONS OF gclab run]

A PATH is a file or directory under the checkout's test/, such as built-ins/Map. A test passes if it
does so in both strict and sloppy mode, where it allows both.

  --gclab FILE   the gclab executable (build/gclab)
  -j, --jobs N   number of parallel tests (one per core)
  --limit N      seconds of CPU time per run (10)
  --tenth SEED   run only a tenth of the tests, chosen by this seed
  --summary      count each directory's failures without listing them
  --list         print the tests that would run, and run nothing
  -h, --help     print this text

example: tests/external/test262.js ../test262 built-ins/Map -- --gc cards --stress 1 --verify`;

function readOptions() {
  const args = process.argv.slice(2);
  const runOptions = args.includes('--') ? args.splice(args.indexOf('--')).slice(1) : [];
  const options = {
    gclab: { type: 'string', default: path.join(__dirname, '../../build/gclab') },
    jobs: { type: 'string', short: 'j', default: String(os.availableParallelism()) },
    limit: { type: 'string', default: '10' },
    tenth: { type: 'string' },
    summary: { type: 'boolean' },
    list: { type: 'boolean' },
    help: { type: 'boolean', short: 'h' },
  };
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    if (values.help) {
      console.log(usage);
      process.exit(0);
    }
    const [checkout, ...paths] = positionals;
    if (!checkout) throw new Error('missing argument CHECKOUT');
    for (const name of ['jobs', 'limit']) {
      if (!/^[1-9]\d*$/.test(values[name]))
        throw new Error(`--${name} must be a positive integer, got '${values[name]}'`);
    }
    return { ...values, checkout, paths: paths.length > 0 ? paths : ['.'], runOptions };
  } catch (error) {
    return exitWithError(`${error.message}\n\n${usage}`);
  }
}

function* findTestFiles(file) {
  if (file.endsWith('.js') && fs.statSync(file).isFile()) {
    if (!file.includes('_FIXTURE')) yield file;
  } else if (fs.statSync(file).isDirectory()) {
    for (const entry of fs.readdirSync(file).sort()) yield* findTestFiles(path.join(file, entry));
  }
}

function incrementCount(counts, key) {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

function selectTests({ checkout, paths, tenth }) {
  const root = path.resolve(checkout, 'test');
  const searchPaths = paths.map((relativePath) => path.resolve(root, relativePath));
  for (const searchPath of searchPaths)
    if (!fs.existsSync(searchPath)) exitWithError(`${searchPath} does not exist`);
  const tests = [];
  const exclusionCounts = new Map();
  for (const file of new Set(searchPaths.flatMap((searchPath) => [...findTestFiles(searchPath)]))) {
    const name = path.relative(root, file);
    if (tenth && createHash('sha1').update(`${tenth} ${name}`).digest().readUInt32BE() % 10)
      continue;
    const test = readTest(name, fs.readFileSync(file, 'utf8'));
    const reason = getExclusionReason(test);
    if (reason) incrementCount(exclusionCounts, reason);
    else tests.push({ ...test, file });
  }
  return { tests, exclusionCounts };
}

// Spawns gclab from a persistent shell process, because forking node costs more than most tests.
class Runner {
  constructor(options, directory) {
    this.options = options;
    this.directory = directory;
    fs.mkdirSync(directory);
    this.shell = spawn('sh', { stdio: ['pipe', 'pipe', 'ignore'] });
    this.exitStatuses = readline.createInterface(this.shell.stdout)[Symbol.asyncIterator]();
  }

  async runFiles(files) {
    const { gclab, limit, runOptions } = this.options;
    const quoteForShell = (argument) => `'${argument.replaceAll("'", "'\\''")}'`;
    const [stdout, stderr] = ['stdout', 'stderr'].map((name) => path.join(this.directory, name));
    const command = [gclab, 'run', ...runOptions, ...files].map(quoteForShell).join(' ');
    this.shell.stdin.write(
      `(ulimit -c 0; ulimit -S -t ${limit}; exec ${command}) </dev/null >${quoteForShell(stdout)} 2>${quoteForShell(stderr)}; echo $?\n`,
    );
    const status = Number((await this.exitStatuses.next()).value);
    return {
      status,
      stdout: fs.readFileSync(stdout, 'utf8'),
      stderr: fs.readFileSync(stderr, 'utf8'),
    };
  }

  // Returns a file that imports `test`, which is then a module even if it has no import or export.
  writeImporter(test) {
    const file = path.join(this.directory, 'importer.js');
    const specifier = path.relative(fs.realpathSync(this.directory), test.file);
    fs.writeFileSync(file, `import ${JSON.stringify(`./${specifier}`)};`);
    return file;
  }

  // Returns a strict mode copy of `test`, beside symbolic links to the files that it imports.
  writeStrictCopy(test) {
    const root = path.join(this.directory, 'strict');
    const file = path.join(root, 'test', 'strict.js');
    fs.rmSync(root, { recursive: true, force: true });
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, `"use strict";${test.source}`);
    for (const name of new Set(test.source.match(/(?<=['"`])\.\.?\/[-\w.]+\.\w+/g))) {
      fs.symlinkSync(
        path.resolve(path.dirname(test.file), name),
        path.resolve(path.dirname(file), name),
      );
    }
    return file;
  }

  // Runs `test` in each mode that it allows. Returns the failure message, or undefined if it
  // passes.
  async checkTest(test) {
    const hasFlag = (flag) => test.flags.includes(flag);
    const harness = getHarnessFiles(test, this.options.checkout);
    if (hasFlag('module'))
      return getFailureMessage(test, await this.runFiles([...harness, this.writeImporter(test)]));
    if (!hasFlag('onlyStrict')) {
      const failureMessage = getFailureMessage(test, await this.runFiles([...harness, test.file]));
      if (failureMessage || hasFlag('noStrict') || hasFlag('raw')) return failureMessage;
    }
    const strictFile = this.writeStrictCopy(test);
    const failureMessage = getFailureMessage(test, await this.runFiles([...harness, strictFile]));
    return failureMessage && `(strict) ${failureMessage}`;
  }
}

function getHarnessFiles(test, checkout) {
  if (test.flags.includes('raw')) return [];
  const asyncHarness = test.flags.includes('async') ? ['doneprintHandle.js'] : [];
  const names = new Set(['assert.js', 'sta.js', ...asyncHarness, ...test.includes]);
  const hostFiles = test.source.includes('$262') || names.has('detachArrayBuffer.js') ? [path.join(__dirname, 'test262-host.js')] : [];
  return [...hostFiles, ...[...names].map((name) => path.join(checkout, 'harness', name))];
}

// Returns the failure message for a run of `test`, or undefined if it passed. A test that expects a
// parse error throws a string if it is executed, so checking the error type also checks the phase.
function getFailureMessage(test, { status, stdout, stderr }) {
  const getFirstLine = (text) =>
    text
      .trim()
      .split('\n')[0]
      .replace(/\/\S*\//, '')
      .slice(0, 200);
  const message = getFirstLine(stderr);
  if (status === 128 + os.constants.signals.SIGXCPU) return 'exceeded the CPU time limit';
  if (status > 2) return `crashed with status ${status}: ${message}`;
  if (test.errorType) {
    const thrownType = status !== 0 && /\b\w*Error\b/.exec(message)?.[0];
    return thrownType === test.errorType
      ? undefined
      : `expected a ${test.errorType}: ${message || 'nothing was thrown'}`;
  }
  // ECMAScript permits unhandled rejections, and some tests have one.
  if (status !== 0 && !message.includes('Unhandled promise rejection: '))
    return message || `status ${status}`;
  if (!test.flags.includes('async')) return undefined;
  const asyncFailure = /Test262:AsyncTestFailure:(.*)/.exec(stdout);
  if (asyncFailure) return asyncFailure[1];
  return stdout.includes('Test262:AsyncTestComplete')
    ? undefined
    : 'expected Test262:AsyncTestComplete in stdout';
}

async function runTests(tests, options) {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'gclab-test262-'));
  process.on('exit', () => fs.rmSync(directory, { recursive: true }));
  process.on('SIGINT', () => process.exit(130));
  const runners = Array.from(
    { length: Number(options.jobs) },
    (_, i) => new Runner(options, path.join(directory, String(i))),
  );

  // Run the harness alone first, so that an invalid option or a missing executable is reported
  // once.
  const { status, stderr } = await runners[0].runFiles([
    path.join(options.checkout, 'harness/sta.js'),
  ]);
  if (status !== 0) exitWithError(`${options.gclab} cannot run the harness: ${stderr}`);

  let nextIndex = 0;
  const runWorker = async (runner) => {
    while (nextIndex < tests.length) {
      const test = tests[nextIndex++];
      if (process.stderr.isTTY) process.stderr.write(`${nextIndex} of ${tests.length}\r`);
      test.failureMessage = await runner.checkTest(test);
    }
    runner.shell.stdin.end();
  };
  await Promise.all(runners.map(runWorker));
}

function printFailures(tests, { summary }) {
  const getTestDirectory = ({ name }) =>
    path
      .dirname(name)
      .split('/')
      .slice(0, summary ? 3 : Infinity)
      .join('/');
  const testCounts = new Map();
  const failures = new Map();
  for (const test of tests) {
    const directory = getTestDirectory(test);
    incrementCount(testCounts, directory);
    if (test.failureMessage && !failures.has(directory)) failures.set(directory, []);
    if (test.failureMessage) failures.get(directory).push(test);
  }
  for (const [directory, failedTests] of failures) {
    console.log(`${directory}: ${failedTests.length} of ${testCounts.get(directory)} failed`);
    if (summary) continue;
    for (const { name, failureMessage } of failedTests)
      console.log(`  ${path.basename(name)}: ${failureMessage}`);
  }
}

async function main() {
  const options = readOptions();
  const { tests, exclusionCounts } = selectTests(options);
  if (options.list) {
    console.log(tests.map(({ name }) => name).join('\n'));
  } else if (tests.length > 0) {
    await runTests(tests, options);
    printFailures(tests, options);
  }
  const reasons = [...exclusionCounts]
    .sort((a, b) => b[1] - a[1])
    .map(([reason, count]) => `${reason} ${count}`);
  if (reasons.length > 0) console.log(`excluded: ${reasons.join(', ')}`);
  if (tests.length === 0) exitWithError('no test is in scope');
  if (options.list) return;

  const passedCount = tests.filter(({ failureMessage }) => !failureMessage).length;
  const percent = Math.floor((1000 * passedCount) / tests.length) / 10;
  console.log(`passed ${passedCount} of ${tests.length} in scope (${percent}%)`);
  process.exitCode = passedCount === tests.length ? 0 : 1;
}

main();
