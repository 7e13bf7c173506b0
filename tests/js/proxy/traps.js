// Each operation calls the traps that the specification lists, in order.
function trace(target, operation) {
  const calls = [];
  const getTrap = (_, name) => (...args) => {
    calls.push(typeof args[1] === 'string' ? `${name}:${args[1]}` : name);
    return Reflect[name](...args);
  };
  const result = operation(new Proxy(target, new Proxy({}, { get: getTrap })));
  print(result, '|', calls.join(' ').replaceAll('getOwnPropertyDescriptor', 'own'));
}
const listKeys = (object) => {
  const keys = [];
  for (const key in object) keys.push(key);
  return keys;
};
const uninternedKey = () => ['never', 'interned'].join('');

trace({ a: 1 }, (p) => p.a); // expect: 1 | get:a
trace({}, (p) => p[uninternedKey()]); // expect: undefined | get:neverinterned
trace({}, (p) => uninternedKey() + 2 in p); // expect: false | has:neverinterned2
trace({}, (p) => (p[0] = 1)); // expect: 1 | set:0 own:0 defineProperty:0
trace({ a: 1 }, (p) => delete p.a); // expect: true | deleteProperty:a
trace({ a: 1 }, (p) => ({ ...p }).a); // expect: 1 | ownKeys own:a get:a
trace({ a: 1, b: 2 }, ({ a, ...rest }) => a + rest.b); // expect: 3 | get:a ownKeys own:b get:b
trace({ a: 1 }, (p) => listKeys({ __proto__: p, b: 2 })); // expect: b,a | ownKeys own:a getPrototypeOf
trace({ a: 1 }, JSON.stringify); // expect: {"a":1} | get:toJSON ownKeys own:a get:a
trace([7], (p) => JSON.stringify({ p })); // expect: {"p":[7]} | get:toJSON get:length get:0
trace([7], (p) => [1].concat(p)); // expect: 1,7 | get get:length has:0 get:0
trace([], (p) => p instanceof Array); // expect: true | getPrototypeOf
trace([], (p) => Object.prototype.toString.call(p)); // expect: [object Array] | get
trace({ a: 1 }, (p) => !Object.freeze(p)); // expect: false | preventExtensions ownKeys own:a defineProperty:a
trace({}, (p) => Reflect.setPrototypeOf(p, null)); // expect: true | setPrototypeOf
trace({}, Object.isSealed); // expect: false | isExtensible
trace(Math.max, (p) => `${typeof p} ${p(1, 2)}`); // expect: function 2 | apply
trace(
  class {
    isDirect = new.target === undefined;
  },
  (P) => new P().isDirect,
); // expect: true | construct get:prototype

// A private field is the proxy's own, and a public field goes through the trap.
trace({}, (p) => {
  class Stamp extends function () {
    return p;
  } {
    #secret = 5;
    visible = 6;
    static read = (object) => #secret in object && object.#secret;
  }
  return `${Stamp.read(p)} ${Stamp.read(new Stamp())}`;
}); // expect: false 5 | defineProperty:visible

console.log(new Proxy({ a: [1] }, { get: () => 0 })); // expect: Proxy({ a: [ 1 ] })
