// A container that was large once does not keep its largest storage.
// needs collection
// stress: off
const COUNT = 20000;
const MAX_RETAINED_BYTES = 40000;
const measureLiveBytes = () => (gc(), gclab.stats().live_bytes);
const liveContainers = [];

// Prints `label`, the container's size after `drain`, and whether its storage was freed.
const checkDrained = (label, create, drain) => {
  const initialBytes = measureLiveBytes();
  const container = create();
  liveContainers.push(container);
  drain(container);
  const size = container.length ?? container.size ?? Object.keys(container).length;
  print(label, size, measureLiveBytes() - initialBytes < MAX_RETAINED_BYTES);
};

const createArray = () => Array.from({ length: COUNT }, (_, i) => i);
const checkRemoval = (label, remove) =>
  checkDrained(label, createArray, (array) => {
    while (array.length > 2) remove(array);
  });
checkRemoval('pop', (array) => array.pop()); // expect: pop 2 true
checkRemoval('shift', (array) => array.shift()); // expect: shift 2 true
checkRemoval('length', (array) => array.length--); // expect: length 2 true
checkRemoval('first', (array) => array.splice(0, 1)); // expect: first 2 true
checkRemoval('last', (array) => array.splice(-1)); // expect: last 2 true
checkRemoval('middle', (array) => array.splice(1, COUNT - 2)); // expect: middle 2 true

const fillSparsely = (object) => {
  for (let i = 0; i < COUNT; i++) object[1e6 + i * 1000] = i;
  return object;
};
const truncateArray = (array) => (array.length = 1);
const deleteProperties = (object) => Object.keys(object).map((key, i) => i && delete object[key]);
checkDrained('sparse', () => fillSparsely([]), truncateArray); // expect: sparse 1 true
checkDrained('object', () => fillSparsely({}), deleteProperties); // expect: object 1 true

const deleteEntries = (collection) => {
  for (const key of collection.keys()) if (key % 5000) collection.delete(key);
};
checkDrained('Map', () => new Map(createArray().entries()), deleteEntries); // expect: Map 4 true
checkDrained('Set', () => new Set(createArray()), deleteEntries); // expect: Set 4 true

const liveKey = {};
const createWeakMap = () => new WeakMap([[liveKey, 'alive'], ...createArray().map((i) => [{}, i])]);
checkDrained('WeakMap', createWeakMap, gc); // expect: WeakMap 0 true
print(liveContainers.at(-1).get(liveKey)); // expect: alive

const clearTimers = () => [...createArray().map(() => setTimeout(print, 1))].map(clearTimeout);
checkDrained('timers', Array, clearTimers); // expect: timers 0 true

const registry = new FinalizationRegistry(print);
const registerAndUnregister = () => {
  for (let i = 0; i < COUNT; i++) {
    registry.register(liveKey, i, registry);
    registry.unregister(registry);
  }
};
checkDrained('registrations', Array, registerAndUnregister); // expect: registrations 0 true
