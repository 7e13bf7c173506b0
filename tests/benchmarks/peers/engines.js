// Installs the peer engines (QuickJS, Hermes) from their packages, and runs a script on any engine.
'use strict';

const { execFileSync, spawn } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

function writeEmptyScript(workDirectory) {
  const file = path.join(workDirectory, 'empty.js');
  fs.writeFileSync(file, '');
  return file;
}

function installPeers(workDirectory) {
  const quickjs = path.join(workDirectory, 'quickjs/bin/qjs');
  const hermes = path.join(workDirectory, 'node_modules/hermes-engine-cli/linux64-bin/hermes');
  const runInstaller = (command, ...args) =>
    execFileSync(command, args, { stdio: ['ignore', 2, 2] });
  fs.mkdirSync(workDirectory, { recursive: true });
  if (!fs.existsSync(quickjs))
    runInstaller(
      'micromamba',
      'create',
      '-qyp',
      `${workDirectory}/quickjs`,
      '-c',
      'conda-forge',
      'quickjs',
    );
  if (!fs.existsSync(hermes))
    runInstaller(
      'npm',
      'install',
      '--prefix',
      workDirectory,
      '--ignore-scripts',
      'hermes-engine-cli@0.12.0',
    );
  const peers = {
    quickjs: [quickjs, '--std'],
    hermes: [hermes, '-w', '-O'],
    node: [process.execPath, '--jitless', '--expose-gc'],
  };
  // Check that each peer starts. One that does not would be omitted from every ratio, which would
  // bias the ratios in gclab's favour.
  for (const [command, ...args] of Object.values(peers))
    execFileSync(command, [...args, writeEmptyScript(workDirectory)]);
  return peers;
}

// Writes a copy of `script` to `workDirectory`, with `sizes` substituted and the host globals
// defined, and returns its path. Node's `module` is hidden so that UMD libraries define a global.
function writePortableScript(workDirectory, script, sizes = {}) {
  const file = path.join(workDirectory, `${path.basename(script, '.js')}${Object.keys(sizes)}.js`);
  const hostShim = `if (typeof print === 'undefined') globalThis.print = console.log;
if (typeof gc === 'undefined') globalThis.gc = std.gc;
if (typeof module !== 'undefined') module = exports = undefined;
`;
  const source = fs
    .readFileSync(script, 'utf8')
    .replace(/gclab\.size\('([\w-]+)', (\d+), \d+\)/g, (_, name, size) => sizes[name] ?? size);
  const isStrict = /^(\/\/.*\n|\n)*'use strict';/.test(source);
  fs.writeFileSync(file, (isStrict ? "'use strict';\n" : '') + hostShim + source);
  return file;
}

// Runs `command` and resolves to its wall-clock `seconds`, its `output`, and `lineTimes` (the time
// of each output line, in seconds); or to null if it exits with an error.
function timeRun([command, ...args]) {
  return new Promise((resolve, reject) => {
    const startTime = performance.now();
    const getElapsedSeconds = () => (performance.now() - startTime) / 1000;
    const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'ignore'] });
    const lineTimes = {};
    let output = '';
    child.stdout.on('data', (data) => {
      const now = getElapsedSeconds();
      for (const line of String(data).split('\n')) lineTimes[line] = now;
      output += data;
    });
    child.on('error', reject);
    child.on('close', (exitCode) =>
      resolve(exitCode === 0 ? { seconds: getElapsedSeconds(), output, lineTimes } : null),
    );
  });
}

// Node.js runs a file as a function's body, which is its faster mode, but a script that relies on
// global declarations fails there. Resolves to the command that runs `file` on the peer.
async function selectPeerCommand(peerCommand, file) {
  const command = [...peerCommand, file];
  if (peerCommand[0] !== process.execPath || (await timeRun(command))) return command;
  return [
    ...peerCommand,
    '-e',
    "vm.runInThisContext(fs.readFileSync(process.argv[1], 'utf8'))",
    file,
  ];
}

function measurePeakRssMib(workDirectory, command) {
  const file = path.join(workDirectory, 'peak');
  execFileSync('time', ['-f', '%M', '-o', file, ...command], { stdio: 'ignore' });
  return Number(fs.readFileSync(file, 'utf8')) / 1024;
}

module.exports = {
  writeEmptyScript,
  installPeers,
  writePortableScript,
  selectPeerCommand,
  timeRun,
  measurePeakRssMib,
};
