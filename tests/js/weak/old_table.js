// A WeakMap in the old region retains the young values of live keys, whether old or young.
// needs collection
const map = new WeakMap();
const oldKey = {};
gclab.seal();

const youngKey = {};
map.set(youngKey, { text: 'young' }).set(oldKey, { text: 'old' });
const deadValueRef = (() => {
  const value = {};
  map.set({}, value);
  return new WeakRef(value);
})();
setTimeout(() => {
  gclab.minor();
  map.set(oldKey, { text: 'replaced' });
  gclab.minor();
  gc();
  print(map.get(youngKey).text, map.get(oldKey).text, deadValueRef.deref()); // expect: young replaced undefined
});
