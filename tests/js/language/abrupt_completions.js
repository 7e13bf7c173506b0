// Every abrupt completion of a try block, for-of loop or array pattern runs the finally block or
// closes the iterator exactly once.

let log = [];
function runAndLog(action) {
  log = [];
  try {
    log.push(action());
  } catch (error) {
    log.push(`threw ${error}`);
  }
  return log.join();
}

const makeInfiniteIterable = (name, onClose = () => ({})) => ({
  [Symbol.iterator]: () => ({
    next: () => ({ done: false }),
    return: () => (log.push(`close ${name}`), onClose()),
  }),
});
const throwValue = (value) => {
  throw value;
};

function exitNestedBlocks(mode) {
  outer: for (let iteration = 0; iteration < 2; iteration++) {
    try {
      for (const _ of makeInfiniteIterable('a')) {
        try {
          if (mode === 'break') break outer;
          if (mode === 'continue') continue outer;
          if (mode === 'return') return 'returned';
          throwValue(mode);
        } finally {
          log.push('inner');
        }
      }
    } finally {
      log.push('outer');
    }
  }
  return 'ended';
}
print(runAndLog(() => exitNestedBlocks('break'))); // expect: inner,close a,outer,ended
print(runAndLog(() => exitNestedBlocks('continue'))); // expect: inner,close a,outer,inner,close a,outer,ended
print(runAndLog(() => exitNestedBlocks('return'))); // expect: inner,close a,outer,returned
print(runAndLog(() => exitNestedBlocks('error'))); // expect: inner,close a,outer,threw error

function returnBeforeFinally(value) {
  try {
    return value;
  } finally {
    value = 'new';
  }
}
print(returnBeforeFinally('old')); // expect: old

function throwFromClose(shouldReturn) {
  for (const _ of makeInfiniteIterable('b', () => throwValue('from close'))) {
    try {
      if (shouldReturn) return 'returned';
    } catch {
      return 'unexpected catch in the loop body';
    }
    throwValue('from body');
  }
}
print(runAndLog(() => throwFromClose(true))); // expect: close b,threw from close
print(runAndLog(() => throwFromClose(false))); // expect: close b,threw from body

print(runAndLog(() => (([first = throwValue('default')]) => first)(makeInfiniteIterable('c'))));
// expect: close c,threw default
const throwingIterable = {
  [Symbol.iterator]: () => ({ next: () => throwValue('step'), return: () => log.push('close') }),
};
print(runAndLog(() => (([first = 1]) => first)(throwingIterable))); // expect: threw step

function* yieldInPattern() {
  const [first = yield] = makeInfiniteIterable('d');
  return first;
}
const suspendedGenerator = yieldInPattern();
suspendedGenerator.next();
print(runAndLog(() => suspendedGenerator.return('stopped').value)); // expect: close d,stopped
