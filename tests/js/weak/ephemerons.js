// needs collection
const map = new WeakMap();
const secondMap = new WeakMap();
const root = {};
const weakRefs = {};
const trackTarget = (name, target = {}) => {
  weakRefs[name] = new WeakRef(target);
  return target;
};

function buildEphemerons() {
  const chain = [root, {}, {}, trackTarget('chained')];
  for (let i = 2; i >= 0; i--) map.set(chain[i], chain[i + 1]);
  const selfReferencedKey = trackTarget('referencedByOwnValue');
  map.set(selfReferencedKey, { own: selfReferencedKey });
  const crossTableKey = {};
  secondMap.set(root, crossTableKey);
  map.set(crossTableKey, trackTarget('reachableAcrossTables'));
  new WeakSet().add(trackTarget('member'));
  new WeakMap().set(root, trackTarget('inDeadTable'));
}

const getLiveNames = () => Object.keys(weakRefs).filter((name) => weakRefs[name].deref());
buildEphemerons();
gc();
print(getLiveNames().length); // expect: 5
setTimeout(() => {
  gc();
  print(getLiveNames()); // expect: chained,reachableAcrossTables
  map.delete(root);
});
setTimeout(() => {
  gc();
  print(getLiveNames()); // expect: reachableAcrossTables
});
