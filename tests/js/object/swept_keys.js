// An atom sweep retains every reachable property key, and leaves the same heap graph under all
// strategies.
let keyIndex = 0;
const triggerAtomSweeps = () => {
  for (let i = 0; i < 20000; i++) Object.create(null)[`temporary ${keyIndex++}`] = i;
};

const symbol = Symbol('retained');
const unusedSymbol = Symbol('between uses');
Object.create(null)[unusedSymbol] = 0;
const shared = { [`sha${'red'}`]: 1, [symbol]: 2 };
const dictionary = Object.create(null);
dictionary[`dict${'ionary'}`] = 3;
const weakMap = new WeakMap([[shared, { [`weak${'ly'}`]: 4 }]]);
const readKeysOnlyInCode = (object) => object.mentioned.nowhere.otherwise;
class PrivateFieldOwner {
  #privateField = 5;
  getPrivateField = () => this.#privateField;
}
const privateFieldOwner = new PrivateFieldOwner();

triggerAtomSweeps();
print(Object.keys(shared), shared[symbol]); // expect: shared 2
print(Object.keys(dictionary), Object.keys(weakMap.get(shared))); // expect: dictionary weakly
print(readKeysOnlyInCode(JSON.parse('{"mentioned":{"nowhere":{"otherwise":6}}}'))); // expect: 6
print(privateFieldOwner.getPrivateField(), { [unusedSymbol]: 7 }[unusedSymbol]); // expect: 5 7

// A single native call may create more atoms than the limit between two sweeps.
const members = Array.from({ length: 30000 }, (_, i) => `"member ${i}":${i}`);
const parsed = JSON.parse(`{${members}}`);
triggerAtomSweeps();
print(Object.keys(parsed)[29999], parsed['member 123']); // expect: member 29999 123
