// A trap cannot misreport a non-configurable property or a non-extensible target.
function getErrorName(operation) {
  try {
    operation();
    return 'none';
  } catch (error) {
    return error.name;
  }
}
const trapResults = {
  get: 2,
  set: true,
  has: false,
  deleteProperty: true,
  defineProperty: true,
  getOwnPropertyDescriptor: undefined,
  ownKeys: [],
  getPrototypeOf: null,
};
const update = { value: 3 };
const callTraps = (target) =>
  Object.entries(trapResults).map(([name, result]) =>
    getErrorName(() => Reflect[name](new Proxy(target, { [name]: () => result }), 'a', update)),
  );
print(...new Set(callTraps(Object.freeze({ a: 1 })))); // expect: TypeError
print(...new Set(callTraps({ a: 1 }))); // expect: none

const { proxy, revoke } = Proxy.revocable(() => 1, {});
print(proxy()); // expect: 1
revoke();
print(typeof proxy, getErrorName(proxy), getErrorName(() => Array.isArray(proxy))); // expect: function TypeError TypeError

let chain = {};
for (let i = 0; i < 100; i++) chain = new Proxy(chain, {});
chain.x = 5;
print(chain.x, Object.keys(chain)); // expect: 5 x
