// Generators: yield* delegation, and resumption by next(), throw() and return().

const formatResult = ({ value, done }) => `${value}${done ? '.' : ''}`;

function* generateInner() {
  try {
    return `got ${yield 'a'}`;
  } catch (error) {
    yield `caught ${error}`;
  } finally {
    yield 'cleanup';
  }
}

function* generateOuter() {
  const items = [yield* generateInner(), yield* []];
  return items[0];
}

function resumeWithMethods(...methodNames) {
  const generator = generateOuter();
  return methodNames.map((methodName) => formatResult(generator[methodName](methodName))).join();
}
print(resumeWithMethods('next', 'next', 'next', 'next')); // expect: a,cleanup,got next.,undefined.
print(resumeWithMethods('next', 'throw', 'next', 'next')); // expect: a,caught throw,cleanup,undefined.
print(resumeWithMethods('next', 'return', 'next', 'next')); // expect: a,cleanup,return.,undefined.
print(resumeWithMethods('return', 'next')); // expect: return.,undefined.
print([...generateOuter()].join()); // expect: a,cleanup

const reentrantGenerator = (function* () {
  yield* { [Symbol.iterator]: () => ({ next: () => reentrantGenerator.next() }) };
})();
try {
  reentrantGenerator.next();
} catch (error) {
  print(error.name, formatResult(reentrantGenerator.next())); // expect: TypeError undefined.
}

const result = { done: false };
const delegatingGenerator = (function* () {
  yield* { [Symbol.iterator]: () => ({ next: () => result }) };
})();
print(delegatingGenerator.next() === result); // expect: true
