// The ephemeron fixpoint takes time linear in the number of entries, in any order.
// stress: off
const ELEMENT_COUNT = 100000;
const map = new WeakMap();
let head = {};
for (let i = 0; i < ELEMENT_COUNT; i++) {
  const key = {};
  map.set(key, head);
  head = key;
}
gc();
let length = 0;
for (let chainKey = head; map.has(chainKey); chainKey = map.get(chainKey)) length++;
print(length); // expect: 100000
