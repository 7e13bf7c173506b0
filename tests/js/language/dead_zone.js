// The compiler omits a temporal dead zone check only where the variable is certainly initialised.

function getResultOrErrorName(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

function readFoldedConstant() {
  const earlyResult = getResultOrErrorName(readLimit);
  const LIMIT = 5;
  function readLimit() {
    return LIMIT;
  }
  return `${earlyResult} ${readLimit()}`;
}
print(readFoldedConstant()); // expect: ReferenceError 5

function skipDeclaringClause(caseIndex) {
  switch (caseIndex) {
    case 0:
      const value = 1;
    case 1:
      return value;
    default:
      return (() => value)();
  }
}
print(
  [0, 1, 2].map((caseIndex) => getResultOrErrorName(() => skipDeclaringClause(caseIndex))).join(),
);
// expect: 1,ReferenceError,ReferenceError

function assignInEachIteration() {
  const results = [];
  for (let i = 0; i < 2; i++) {
    results.push(getResultOrErrorName(() => (uninitialized = 1)));
    let uninitialized;
    results.push(uninitialized);
  }
  return results.join();
}
print(assignInEachIteration()); // expect: ReferenceError,,ReferenceError,

function iterateOwnBinding(items) {
  for (const items of items) return items;
}
print(getResultOrErrorName(() => iterateOwnBinding([1]))); // expect: ReferenceError

print(getResultOrErrorName(() => ((first = second, second = 1) => first)())); // expect: ReferenceError
print(getResultOrErrorName(() => class Named extends Named {})); // expect: ReferenceError
print(
  getResultOrErrorName(
    () =>
      class Named {
        [Named.name]() {}
      },
  ),
); // expect: ReferenceError
print(
  getResultOrErrorName(
    () =>
      class Named {
        static self = Named.name;
      }.self,
  ),
); // expect: Named

print(getResultOrErrorName(() => topLevel)); // expect: ReferenceError
const topLevel = 3;
print(getResultOrErrorName(() => topLevel++)); // expect: TypeError
