// The native fast paths keep the specification's order of jobs and its observable reads.
const events = [];
const countTicks = (tick) => {
  events.push(tick);
  if (tick < 5) queueMicrotask(() => countTicks(tick + 1));
};
queueMicrotask(() => countTicks(1));
Promise.resolve()
  .then(() => Promise.resolve())
  .then(() => events.push('adopted'));
(async function* () {
  yield 0;
})()
  .next()
  .then(() => events.push('yielded'));

setTimeout(() => {
  print(events); // expect: 1,2,yielded,3,4,adopted,5

  // The adoption job reads `constructor` when it runs, not when it is queued.
  const inner = Promise.resolve('value');
  new Promise((resolve) => resolve(inner)).then(print);
  Object.defineProperty(inner, 'constructor', { get: () => print('constructor') });
  // expect: constructor
  // expect: value
});

setTimeout(() => {
  Object.defineProperty(Promise, Symbol.species, { get: () => print('species') });
  Promise.resolve().then(); // expect: species
});

// yield* passes a foreign iterator's result through every level, and each level reads `done`.
setTimeout(() => {
  let readCount = 0;
  const result = Object.defineProperty({}, 'done', { get: () => void readCount++ });
  function* delegate(iterable) {
    yield* iterable;
  }
  const outer = delegate(delegate({ [Symbol.iterator]: () => ({ next: () => result }) }));
  print(outer.next() === result, outer.next() === result, readCount); // expect: true true 4
});
