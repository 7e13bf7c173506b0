// Every kind of store into a sealed cell. That slot is the only reference to the young cell.
const slotCount = 200;
const oldObjects = {
  object: { field: null },
  extensibleObject: {},
  dictionary: Object.fromEntries(Array.from({ length: slotCount }, (_, i) => ['key' + i, null])),
  elements: new Array(slotCount).fill(null),
  appendedArray: [],
  child: Object.create({}),
  accessors: {
    get value() {
      return null;
    },
  },
  map: new Map([['key', null]]),
  swapCaptured: (
    (capturedValue) => (value) =>
      [capturedValue, (capturedValue = value)][0]
  )(null),
};
globalThis.retained = oldObjects;
gclab.seal();

const makeYoungObject = (n) => ({ n, text: 'young ' + n });
let sum = 0;
for (let n = 0; n < 3 * slotCount; n++) {
  oldObjects.object.field = makeYoungObject(n);
  oldObjects.elements[(n * 37) % slotCount] = makeYoungObject(n);
  oldObjects.dictionary['key' + ((n * 7) % slotCount)] = makeYoungObject(n);
  oldObjects.map.set('key', makeYoungObject(n));
  sum += oldObjects.swapCaptured(makeYoungObject(n))?.n ?? 0;
  if (n % 20 === 0) {
    oldObjects.extensibleObject['added' + n] = makeYoungObject(n);
    oldObjects.appendedArray.push(makeYoungObject(n));
    Object.setPrototypeOf(oldObjects.child, makeYoungObject(n));
    Object.defineProperty(oldObjects.accessors, 'value', { get: () => n });
    Array.prototype.patched = globalThis['global' + n] = makeYoungObject(n);
  }
  if (n % 50 === 0) gclab.minor();
  sum +=
    oldObjects.object.field.n +
    oldObjects.map.get('key').n +
    oldObjects.child.n +
    oldObjects.accessors.value;
}
print(
  sum,
  [].patched.text,
  oldObjects.elements.reduce((total, cell) => total + cell.text.length, 0),
);
