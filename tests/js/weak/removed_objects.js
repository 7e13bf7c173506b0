// An object removed from an array, a Map, a Set or a queue is no longer retained by it.
// needs collection
const containers = [];
const weakRefs = [];
const addScenario = (name, container, insertAndRemove) => {
  const target = {};
  containers.push(container, insertAndRemove(container, target));
  weakRefs.push({ name, ref: new WeakRef(target) });
};

addScenario('pop', [], (array, target) => void (array.push(target), array.pop()));
addScenario('shift', [], (array, target) => void (array.push(target, 1), array.shift()));
addScenario('splice', [1], (array, target) => void (array.push(target), array.splice(0, 2, 1)));
addScenario('length', [1], (array, target) => void (array.push(target), (array.length = 1)));
addScenario('delete', new Map(), (map, target) => void map.set(target, target).delete(target));
addScenario('paused iterator', new Set(), (set, target) => {
  const iterator = set.add(target).values();
  for (let i = 0; i < 20; i++) set.add(i);
  set.delete(target);
  return iterator;
});
addScenario('cleared', new Set(), (set, target) => [set.add(target).values(), set.clear()]);
addScenario('ended iterator', null, (_, target) => {
  const iterator = [target].values();
  iterator.next();
  iterator.next();
  return iterator;
});
addScenario('reaction', Promise.resolve(), (promise, target) => promise.then(() => void target));
addScenario('timer', null, (_, target) => clearTimeout(setTimeout(() => target, 1000)));

setTimeout(() => {
  gc();
  print(weakRefs.length, weakRefs.filter(({ ref }) => ref.deref()).map(({ name }) => name).length); // expect: 10 0
});
