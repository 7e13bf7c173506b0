// Async functions and async generators, and the order of their promise jobs.

const log = [];

async function* generateValues() {
  try {
    yield Promise.resolve(1);
    yield* [2, Promise.resolve(3)];
    yield 4;
  } finally {
    log.push(await 'closed');
  }
}

async function throwInDefaultParameter(value = null.missing) {
  return value;
}

async function main() {
  for await (const value of generateValues()) {
    log.push(value);
    if (value === 3) break;
  }
  print(log.splice(0).join()); // expect: 1,2,3,closed

  const generator = generateValues();
  const results = await Promise.all([
    generator.next(),
    generator.return(Promise.resolve(9)),
    generator.next(),
  ]);
  print(results.map(({ value, done }) => `${value} ${done}`).join(), log.splice(0).join());
  // expect: 1 false,9 true,undefined true closed

  print(await throwInDefaultParameter().catch((error) => error.name)); // expect: TypeError

  Promise.resolve()
    .then(() => log.push('a'))
    .then(() => log.push('c'));
  log.push(await 'b');
  log.push(await Promise.resolve('d'));
  print(log.join()); // expect: a,b,c,d
}
main();
