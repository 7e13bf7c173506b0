// Atoms that are no longer used as property keys are freed; otherwise this would exceed --cap.
// needs collection
// options: --cap 5632K
// stress: off
const ROUND_COUNT = 100000;

const cache = {};
for (let i = 0; i < ROUND_COUNT; i++) {
  cache[`entry number ${i}`] = i;
  delete cache[`entry number ${i - 3}`];
}
print(Object.keys(cache)); // expect: entry number 99997,entry number 99998,entry number 99999

const sumResults = (getTerm, roundCount = ROUND_COUNT) => {
  let total = 0;
  for (let i = 0; i < roundCount; i++) total += getTerm(i);
  return total;
};
const storeAndLoadKey = (key) => {
  const map = Object.create(null);
  map[key] = 1;
  return map[key];
};
print(sumResults(() => storeAndLoadKey(Symbol()))); // expect: 100000
print(sumResults((i) => storeAndLoadKey('long'.repeat(2000) + i), 2000)); // expect: 2000
print(sumResults((i) => JSON.parse(`{"parsed ${i}":1}`)[`parsed ${i}`])); // expect: 100000
print(sumResults((i) => (0, eval)(`Math.name${i} ?? 1`), 60000)); // expect: 60000

const createWithPrivateName = () =>
  new (class {
    #one = 1;
    one = this.#one;
  })();
print(sumResults(() => createWithPrivateName().one)); // expect: 100000
