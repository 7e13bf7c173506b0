const makeRecord = (size) =>
  Object.fromEntries(Array.from({ length: size }, (_, i) => [`k${i}`, i]));

const makeSumLoop = (count, getTerm) => () => {
  let sum = 0;
  for (let i = 0; i < count; i++) sum += getTerm(i);
  return sum;
};

function addToBase(a, b) {
  return this.base + a + b;
}

globalThis.cases = {
  listProperties(size) {
    const object = makeRecord(size);
    return () =>
      Object.keys(object).length + Object.values(object).length + Object.entries(object).length;
  },
  copyProperties(size) {
    const object = makeRecord(size);
    return () => Object.assign({}, object).k1 + { ...object }.k2;
  },
  destructureRest(size) {
    const object = makeRecord(size);
    return () => {
      const { k0, ...restProperties } = object;
      return k0 + restProperties.k1;
    };
  },
  hasOwnKeys(size) {
    const object = makeRecord(size);
    const keys = Object.keys(object);
    return makeSumLoop(size, (i) => Object.prototype.hasOwnProperty.call(object, keys[i]));
  },
  defineProperty(size) {
    const keys = Object.keys(makeRecord(size));
    return () => {
      const object = {};
      for (const key of keys) Object.defineProperty(object, key, { value: 1, enumerable: true });
      return object.k1;
    };
  },
  getDescriptor(size) {
    const object = makeRecord(size);
    const keys = Object.keys(object);
    return makeSumLoop(size, (i) => Object.getOwnPropertyDescriptor(object, keys[i]).value);
  },
  createObjects(size) {
    const prototype = { value: 1 };
    return makeSumLoop(size, () => Object.getPrototypeOf(Object.create(prototype)).value);
  },
  freezeObjects(size) {
    return makeSumLoop(size, (i) => Object.freeze({ x: i, y: i }).x);
  },
  formatTags(size) {
    const values = [[], {}, 1, 'text'];
    return makeSumLoop(size, (i) => Object.prototype.toString.call(values[i & 3]).length);
  },
  applyFunction(size) {
    const receiver = { base: 1 };
    return makeSumLoop(size, (i) => addToBase.apply(receiver, [i, 1]));
  },
  callBoundFunction(size) {
    const boundFunction = addToBase.bind({ base: 1 }, 2);
    return makeSumLoop(size, (i) => boundFunction(i));
  },
  bindFunction(size) {
    const receiver = { base: 1 };
    return makeSumLoop(size, (i) => addToBase.bind(receiver)(i, 1));
  },
  accessWithReflect(size) {
    const object = { x: 0 };
    return makeSumLoop(size, (i) => Reflect.set(object, 'x', i) + Reflect.get(object, 'x'));
  },
  createErrors(size) {
    return makeSumLoop(size, () => new TypeError('message').message.length);
  },
};
