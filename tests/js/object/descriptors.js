const formatDescriptor = (object, key) =>
  JSON.stringify(Object.getOwnPropertyDescriptor(object, key));

const object = Object.defineProperty({}, 'a', { value: 1 });
print(formatDescriptor(object, 'a')); // expect: {"value":1,"writable":false,"enumerable":false,"configurable":false}
print(Reflect.defineProperty(object, 'a', { value: 1 })); // expect: true
print(Reflect.defineProperty(object, 'a', { value: 2 })); // expect: false
print(Reflect.defineProperty(object, 'a', { get() {} })); // expect: false

Object.defineProperty(object, 'b', { get: () => 2, configurable: true });
Object.defineProperty(object, 'b', { set() {} });
print(object.b); // expect: 2
Object.defineProperty(object, 'b', { writable: true });
print(formatDescriptor(object, 'b')); // expect: {"writable":true,"enumerable":false,"configurable":true}

const array = [1, 2, 3];
Object.defineProperty(array, 1, { configurable: false });
print(Reflect.defineProperty(array, 'length', { value: '0', writable: false })); // expect: false
print(array, Reflect.set(array, 2, 0)); // expect: 1,2 false

const frozen = Object.freeze({ a: 1, 0: 2 });
print(Object.isFrozen(frozen), Reflect.set(frozen, 0, 3), frozen[0]); // expect: true false 2
const sealed = Object.seal([1]);
sealed[0] = 2;
print(Object.isSealed(sealed), Object.isFrozen(sealed), sealed); // expect: true false 2

const receiver = {};
Reflect.set({ set x(value) { this.y = value; } }, 'x', 1, receiver); // prettier-ignore
print(receiver.y); // expect: 1
