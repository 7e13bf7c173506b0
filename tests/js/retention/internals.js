// The VM's stack, shapes, caches and suspended frames do not keep what the program has dropped.
// needs collection
// stress: off
const measureLiveBytes = () => (gc(), gclab.stats().live_bytes);
const liveResults = [];

// Prints `label` and whether the live size grows by less than `maxKib` while the result of `run` lives.
const checkGrowth = async (label, maxKib, run) => {
  const initialBytes = measureLiveBytes();
  liveResults.push(await run());
  print(label, measureLiveBytes() - initialBytes < maxKib * 1024);
};

const repeat = (count, run) => Array.from({ length: count }, (_, i) => run(i));
const recurse = (depth) => depth && recurse(depth - 1) + 1;
const createPayload = () => new Array(50000).fill(1);
const createText = (i) => `${i} ${'line of text\n'.repeat(8000)}`.toUpperCase();

const createLiteral = (i) => {
  const keys = [1, 10, 100, 1000].map((unit, digit) => `${'abcd'[digit]}${(i / unit) % 10 | 0}: 0`);
  return new Function(`return { ${keys}, e: 0, f: 0, g: 0, h: 0, i: 0, j: 0 };`)();
};

const finishDelegate = async () => {
  const createDelegate = () => ({
    payload: createPayload(),
    next: () => ({ done: true }),
    [Symbol.asyncIterator]() {
      return this;
    },
  });
  const generator = (async function* () {
    yield* createDelegate();
    yield;
  })();
  await generator.next();
  return generator;
};

(async () => {
  await checkGrowth('stack', 20, () => recurse(50000)); // expect: stack true
  await checkGrowth('slices', 20, () => repeat(10, (i) => createText(i).slice(5, 300)));
  // expect: slices true
  await checkGrowth('patterns', 20, () => repeat(200, (i) => RegExp(`${i}\\p{L}+`, 'u')).length);
  // expect: patterns true
  await checkGrowth('delegate', 20, finishDelegate); // expect: delegate true
  await checkGrowth('yield', 20, () => {
    const generator = (function* () {
      yield createPayload();
    })();
    generator.next();
    return generator;
  }); // expect: yield true
  await checkGrowth('iterators', 20, () => {
    const iterators = [createText(1)[Symbol.iterator](), createText(2).matchAll(/absent/g)];
    for (const iterator of iterators) for (const value of iterator) void value;
    return iterators;
  }); // expect: iterators true
  await checkGrowth('combinators', 20, async () => {
    const pending = new Promise(() => {});
    await Promise.all([createPayload(), Promise.reject(), pending]).catch(() => {});
    await Promise.any([Promise.reject(createPayload()), 0, pending]);
    return [pending];
  }); // expect: combinators true
  // The garbage of one sweep interval may remain.
  await checkGrowth('keys', 500, () => {
    repeat(2000, (i) => ({ [Symbol(`${i}`.padEnd(1000).toUpperCase())]: i }).length);
  }); // expect: keys true
  await checkGrowth('literals', 1500, () => repeat(8000, (i) => createLiteral(i).e).length);
  // expect: literals true
})();
