// Cells referenced only by stack frames: deep calls that grow the stack, generators, exceptions and
// promise jobs.
function sumFrames(depth) {
  const frameData = { depth, text: 'frame ' + depth };
  const calleeSum = depth > 0 ? sumFrames(depth - 1) : 0;
  return calleeSum + frameData.depth + frameData.text.length;
}

function* generateTotals() {
  for (let state = { total: 0 }; ; state = { total: state.total + (yield state).step });
}

function throwFromDepth(depth) {
  const frameData = [depth];
  try {
    if (depth === 0) throw new RangeError('thrown at depth 0');
    throwFromDepth(depth - 1);
  } finally {
    globalThis.unwoundFrames = { frameData, next: globalThis.unwoundFrames };
  }
}

const oldGenerator = generateTotals();
oldGenerator.next();
print(sumFrames(300));
gclab.seal();
print(sumFrames(1200));

let lastState;
for (let step = 0; step < 300; step++) lastState = oldGenerator.next({ step }).value;
try {
  throwFromDepth(100);
} catch (error) {
  print(lastState.total, error.message, globalThis.unwoundFrames.frameData[0]);
}

async function runWorker(id) {
  let records = [];
  for (let iteration = 0; iteration < 20; iteration++)
    records = [...records, await Promise.resolve({ id, iteration })];
  return records.reduce((sum, record) => sum + record.iteration * record.id, 0);
}
Promise.all([1, 2, 3, 4].map(runWorker)).then((sums) => setTimeout(() => print(sums.join())));
