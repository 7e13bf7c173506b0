// Runs before JetStreamDriver.js, as its shell. The scripts that the driver gives to a benchmark's
// realm are recorded instead of run.
/* exported isInBrowser, isD8, isSpiderMonkey, JetStreamParams, runString */

const isInBrowser = false;
const isD8 = false;
const isSpiderMonkey = false;

// Without prefetching, the script for a file is `load("PATH");`.
const JetStreamParams = {
  prefetchResources: false,
  testList: [],
  testExcludeList: [],
  testIterationCountMap: {},
  testWorstCaseCountMap: {},
};

const recordedScripts = [];

function runString() {
  return { loadString: (script) => recordedScripts.push(script) };
}
