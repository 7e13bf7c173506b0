const formatIntegrity = (value) => `${+Object.isSealed(value)}${+Object.isFrozen(value)}`;
const integrityOperations = [
  (value) => value,
  Object.preventExtensions,
  Object.seal,
  Object.freeze,
];
const printIntegrity = (makeValue) =>
  print(
    ...integrityOperations.map((applyOperation) => formatIntegrity(applyOperation(makeValue()))),
  );

printIntegrity(() => ({ a: 1 })); // expect: 00 00 10 11
printIntegrity(() => ({})); // expect: 00 11 11 11
printIntegrity(() => [1, 2]); // expect: 00 00 10 11
printIntegrity(() => []); // expect: 00 10 10 11
printIntegrity(() => new String('ab')); // expect: 00 11 11 11
printIntegrity(() => () => {}); // expect: 00 00 11 11
printIntegrity(() => 1); // expect: 11 11 11 11
print(formatIntegrity(Object.preventExtensions(new Uint8Array(1)))); // expect: 00
