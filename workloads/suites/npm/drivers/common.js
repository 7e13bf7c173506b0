// Functions shared by the drivers. A driver defines:
//   runJob(input)            does the work, and returns its result or a promise of it
//   serializeResult(result)  returns a string that depends on all of the work
//   reduceInput(input)       returns the input of the `small` size
// The generator adds `createInput()`.
/* global createInput, reduceInput, runJob, serializeResult */
/* exported checkWorkload, makeOrders, selectFiles */

var lastResult;

// Runs the job `roundCount` times and resolves to a digest of the last result. Only that result is
// serialized, so that verification adds little to the measurement.
async function runWorkload(roundCount, hasFullInput) {
  const input = hasFullInput ? createInput() : reduceInput(createInput());
  for (let round = 0; round < roundCount; round++) lastResult = await runJob(input);
  return computeDigest(serializeResult(lastResult));
}

// `expectedDigests` has the results of Node.js for the reduced and for the full input.
async function checkWorkload(roundCount, hasFullInput, expectedDigests) {
  const digest = await runWorkload(roundCount, hasFullInput);
  const expectedDigest = expectedDigests[hasFullInput ? 1 : 0];
  if (digest !== expectedDigest) throw new Error(`expected ${expectedDigest}, got ${digest}`);
  print(digest);
}

// Returns those of `inputFiles` whose path matches `pathPattern`.
function selectFiles(inputFiles, pathPattern) {
  return Object.fromEntries(Object.entries(inputFiles).filter(([path]) => pathPattern.test(path)));
}

function computeDigest(text) {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return `${text.length} characters with the hash ${(hash >>> 0).toString(16)}`;
}

function makeOrders(count) {
  let randomState = 1;
  const getRandomInt = (limit) => (randomState = (randomState * 16807) % 2147483647) % limit;
  const regions = ['north', 'south east', 'west coast', 'Île centrale', 'overseas'];
  return Array.from({ length: count }, (_, id) => ({
    id,
    customer: {
      name: `customer ${getRandomInt(300)}`,
      region: regions[getRandomInt(regions.length)],
    },
    items: Array.from({ length: 1 + getRandomInt(4) }, () => ({
      product: `product ${getRandomInt(150)}`,
      quantity: 1 + getRandomInt(9),
      cents: 50 + getRandomInt(10000),
    })),
  }));
}
