// Helpers are lazy, and close their source when they stop early or throw.
function* count() {
  try {
    for (let i = 0; ; i++) yield i;
  } finally {
    print('closed');
  }
}
const oddSquares = count()
  .filter((n) => n % 2)
  .map((n) => n * n);
const values = oddSquares.drop(1).take(3).toArray(); // expect: closed
print(values); // expect: 9,25,49
const firstMatch = count()
  .flatMap((n) => [n, -n])
  .find((n) => n < -1); // expect: closed
print(firstMatch); // expect: -2
try {
  count().forEach((n) => n.missing.property); // expect: closed
} catch (error) {
  print(error.name); // expect: TypeError
}
print(Iterator.from('abc').reduce((text, letter, index) => text + index + letter)); // expect: a1b2c
print(Iterator.from({ next: () => ({ value: 1 }) }).some((n) => n === 1)); // expect: true
print([].values() instanceof Iterator, [].values().every(Boolean)); // expect: true true
