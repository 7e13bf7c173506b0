// An inline cache that was filled before a proxy joined the prototype chain does not bypass it.
class Base {}
class Other {}
class Derived extends Base {
  readSuper() {
    return super.missing;
  }
}
const read = (object) => object.missing;
const write = (object) => {
  object.added = 1;
  return Object.hasOwn(object, 'added');
};
const report = () =>
  print(read(new Derived()), write(new Derived()), new Derived() instanceof Other);

report(); // expect: undefined true false
report(); // expect: undefined true false
let callCount = 0;
const handler = {
  get: (_, key, receiver) => `${receiver.constructor.name}${++callCount}`,
  set: () => true,
  getPrototypeOf: () => Other.prototype,
};
Object.setPrototypeOf(Base.prototype, new Proxy({}, handler));
report(); // expect: Derived1 false true
report(); // expect: Derived2 false true
print(new Derived().readSuper()); // expect: Derived3

// A hole reads through the proxy.
// eslint-disable-next-line no-sparse-arrays
const holey = [1, , 3];
const fillHole = { has: () => true, get: (target, key) => (key === '1' ? 2 : target[key]) };
Object.setPrototypeOf(holey, new Proxy(Array.prototype, fillHole));
print(holey.join(), holey.indexOf(2), [...holey], holey.slice(1)); // expect: 1,2,3 1 1,2,3 2,3

Object.setPrototypeOf(globalThis, new Proxy({ inherited: 4 }, {}));
print(inherited, typeof undeclared); // expect: 4 undefined
