// stress: off
const DEPTH = 200000;
const base = { inherited: 1 };
let derivedObject = base;
for (let i = 0; i < DEPTH; i++) derivedObject = Object.create(derivedObject);
gc();
print(
  derivedObject.inherited,
  Object.prototype.isPrototypeOf.call(base, derivedObject),
  Reflect.get(derivedObject, 'none'),
); // expect: 1 true undefined

let promise = Promise.resolve(0);
for (let i = 0; i < DEPTH; i++) promise = promise.then((count) => count + 1);

try {
  const recurseThroughBuiltins = () => [1].map(recurseThroughBuiltins.bind(null));
  recurseThroughBuiltins();
} catch (error) {
  print(error.name); // expect: RangeError
}
promise.then(print); // expect: 200000
