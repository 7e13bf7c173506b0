// Maps, arrays, the job queue and the timer queue stay consistent after an out-of-memory error.
// needs collection
// options: --cap 2M
// stress: off
const repeatUntilOutOfMemory = (allocateItem) => {
  let count = 0;
  try {
    for (;;) allocateItem(count++);
  } catch (error) {
    if (!(error instanceof InternalError)) throw error;
  }
  return count - 1;
};

for (let round = 0; round < 2; round++) {
  const map = new Map();
  const addedCount = repeatUntilOutOfMemory((i) => map.set(i, [i]));
  let isIntact = map.size === addedCount;
  for (let i = 0; i < addedCount; i++) isIntact &&= map.get(i)[0] === i && map.delete(i);
  map.clear();

  const array = [];
  const pushedCount = repeatUntilOutOfMemory((i) => array.push({ i }));
  while (array.length > 0) isIntact &&= array.pop().i === array.length;
  print(isIntact, addedCount > 1000, pushedCount > 1000);
}
// expect: true true true
// expect: true true true

let runCount = 0;
const countRun = () => runCount++;
const queuedCount = repeatUntilOutOfMemory(() => queueMicrotask(countRun));
queueMicrotask(() => {
  print(runCount === queuedCount); // expect: true
  runCount = 0;
  setTimeout(() => print(runCount === timerCount), 1000); // expect: true
  const timerCount = repeatUntilOutOfMemory((i) => setTimeout(countRun, i % 7));
});
