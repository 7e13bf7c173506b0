// An unregistered symbol is held weakly, like an object.
// needs collection
const map = new WeakMap();
const liveKey = Symbol('live');
map.set(liveKey, { name: 'kept' });
const deadValue = (() => {
  const value = {};
  map.set(Symbol('dead'), value);
  return new WeakRef(value);
})();
const liveTarget = new WeakRef(liveKey);
const deadTarget = new WeakRef(Symbol('dead'));
try {
  map.set(Symbol.for('registered'), 1);
} catch (error) {
  print(error.name); // expect: TypeError
}
setTimeout(() => {
  gc();
  print(map.get(liveKey).name, liveTarget.deref()); // expect: kept Symbol(live)
  print(deadValue.deref(), deadTarget.deref()); // expect: undefined undefined
});
