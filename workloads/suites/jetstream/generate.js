// Runs after JetStreamDriver.js, and prints the recipes of @jetstream (see
// analysis/suites/recipe.h). The list of benchmarks, their files and the code that runs and
// validates them all come from that driver.
/* global BENCHMARKS, TextDecoder, TextEncoder, atob, recordedScripts */

// JetStream's own iteration counts are meant for a JIT compiler. These take about a second.
const DEFAULT_ROUND_COUNT = 8;
const NAMES_BY_ROUND_COUNT = {
  1: `acorn-wtb babylon-wtb babylonjs-scene-es5 babylonjs-scene-es6 babylonjs-startup-es5
    babylonjs-startup-es6 bigint-noble-bls12-381 espree-wtb jsdom-d3-startup lebab-wtb mandreel
    postcss-wtb threejs typescript-lib typescript-octane`,
  2: `bigint-paillier esprima-next-wtb gaussian-blur ML`,
  4: `async-fs babel-minify-wtb babel-wtb FlightPlanner gbemu hash-map prettier-wtb
    raytrace-private-class-fields raytrace-public-class-fields`,
  16: `3d-cube-SP 3d-raytrace-SP ai-astar base64-SP bigint-bigdenary chai-wtb crypto crypto-md5-SP
    delta-blue doxbee-async js-tokens json-parse-inspector json-stringify-inspector lazy-collections
    navier-stokes pdfjs regex-dna-SP regexp-octane stanford-crypto-pbkdf2 stanford-crypto-sha256
    tagcloud-SP web-ssr`,
  32: `Air Babylon Basic date-format-tofte-SP earley-boyer proxy-vue string-unpack-code-SP
    validatorjs`,
  64: `prismjs-startup-es5 prismjs-startup-es6 proxy-mobx`,
  120: `octane-code-load`,
};

// navier-stokes checks its output at frame 15.
const SMALL_ROUND_COUNTS = { 'navier-stokes': 15 };

const REASONS_BY_NAME = { 'source-map-wtb': 'needs WebAssembly' };
const REASONS_BY_TAG = {
  wasm: 'needs WebAssembly',
  internationalization: 'needs Intl',
  workertests: 'needs Worker',
};

// The source of this function starts every workload. It defines what JetStream expects of a shell.
function installShell(inputFiles) {
  const { setTimeout, clearTimeout } = globalThis; // some benchmarks replace them
  // This fires only if the benchmark waits for a promise that nothing will settle.
  const timer = setTimeout?.(
    () => {
      throw new Error('the benchmark did not finish');
    },
    2 ** 31 - 1,
  );
  globalThis.self = globalThis;
  globalThis.top = {
    currentResolve() {
      clearTimeout?.(timer);
      print('passed');
    },
    currentReject(error) {
      throw error;
    },
  };
  console.assert = (condition, message) => {
    if (!condition) throw new Error(`assertion failed: ${message}`);
  };
  globalThis.read = (path, mode) => {
    const { text, base64 } = inputFiles[path];
    if (mode !== 'binary' && text !== undefined) return text;
    if (text !== undefined) return new TextEncoder().encode(text).buffer;
    const characters = atob(base64);
    const bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
    return mode === 'binary' ? bytes.buffer : new TextDecoder().decode(bytes);
  };
}

function findExclusionReason({ name, tags }) {
  return REASONS_BY_NAME[name] ?? [...tags].map((tag) => REASONS_BY_TAG[tag]).find(Boolean);
}

function getRoundCount({ name, iterations }) {
  const isListed = ([, names]) => names.split(/\s+/).includes(name);
  const [roundCount] = Object.entries(NAMES_BY_ROUND_COUNT).find(isListed) ?? [DEFAULT_ROUND_COUNT];
  return Math.min(roundCount, iterations);
}

// The driver writes `iterations` into its code, and into JSON. So a variable's name can replace it.
function recordScripts(benchmark) {
  benchmark.iterations = 'gclabRoundCount';
  benchmark.prefetchResourcesForShell();
  benchmark.run();
  return recordedScripts.splice(0);
}

// Only the WebAssembly benchmarks call the driver's import(). Its specifier is computed, so it would
// make every file of the suite a part of each workload.
function convertScript(script) {
  const path = /^load\("(.*)"\);$/.exec(script)?.[1];
  if (path) return { script: path };
  return `${script}\n;\n`
    .replace('"gclabRoundCount"', 'gclabRoundCount')
    .replace(/\bimport\(/g, 'unsupportedImport(');
}

function createRecipe(benchmark) {
  const { name } = benchmark;
  const reason = findExclusionReason(benchmark);
  if (reason) return { name, reason };
  const size = `gclab.size('rounds', ${getRoundCount(benchmark)}, ${SMALL_ROUND_COUNTS[name] ?? 1})`;
  const scripts = recordScripts(benchmark);
  const hasRounds = scripts.some((script) => script.includes('< gclabRoundCount')); // WSL has none
  const inputPaths = benchmark.preloadEntries.map(([, path]) => path.replace(/\.z$/, ''));
  return {
    name,
    summary: `JetStream's ${name}, with a fixed amount of work`,
    parts: [
      `const gclabRoundCount = ${hasRounds ? size : 1};\n(${installShell})({\n`,
      ...inputPaths.flatMap((path) => [`${JSON.stringify(path)}: `, { input: path }, ',\n']),
      '});\n',
      ...scripts.map(convertScript),
    ],
  };
}

const recipes = BENCHMARKS.flatMap((group) => group.benchmarks ?? group).map(createRecipe);
print(JSON.stringify(recipes.sort((a, b) => a.name.localeCompare(b.name))));
