// The with statement.

function lookUp(object) {
  var a = 'local';
  with (object) {
    var b = 'assigned';
    a += '!';
    return [a, b, typeof absent, delete a, a].join();
  }
}
print(lookUp({})); // expect: local!,assigned,undefined,false,local!
print(lookUp({ a: 'property', b: 0 })); // expect: property!,assigned,undefined,true,local

const methods = {
  getThis() {
    return this;
  },
};
with (methods) print(getThis() === methods, eval('getThis()') === methods); // expect: true true

var keys = 'unscopable';
with ([1, 2]) print(keys, length, join('+')); // expect: unscopable 2 1+2

const closures = [];
for (const n of [1, 2]) with ({ n: 10 * n }) with ({ m: n }) closures.push(() => n + m);
print(closures.map((closure) => closure())); // expect: 20,40

// The binding is resolved before the right-hand side is evaluated.
var target = 'global';
const holder = { target: 1 };
with (holder) target = (delete holder.target, 2);
print(holder.target, target); // expect: 2 global

const traps = [];
const logTrap =
  (name) =>
  (...args) => {
    traps.push(`${name} ${String(args[1])}`);
    return Reflect[name](...args);
  };
with (new Proxy({ p: 1 }, { has: logTrap('has'), get: logTrap('get') })) p;
print(traps); // expect: has p,get Symbol(Symbol.unscopables),has p,get p

with (null); // expect error: TypeError
