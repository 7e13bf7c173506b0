// Classes: fields, private members, and `this` in derived constructors.

function getResultOrErrorName(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

class Counter {
  static #instanceCount = 0;
  static label = `${this.name}!`;
  static {
    this.ready = Counter.#instanceCount === 0;
  }
  #count = ++Counter.#instanceCount;
  ['computed' + 1] = () => this.#count;
  get #double() {
    return this.#count * 2;
  }
  set #double(value) {
    this.#count = value / 2;
  }
  #incrementCount() {
    return (this.#double += 2);
  }
  incrementCount() {
    return this.#incrementCount();
  }
  assignPrivateMethod() {
    this.#incrementCount = null;
  }
  static hasPrivateMembers(object) {
    return #incrementCount in object;
  }
}
const counter = new Counter();
print(
  Counter.label,
  Counter.ready,
  counter.incrementCount(),
  counter.computed1(),
  counter.computed1.name,
);
// expect: Counter! true 4 2 computed1
print(
  Counter.hasPrivateMembers(counter),
  Counter.hasPrivateMembers({}),
  Reflect.ownKeys(counter).join(),
);
// expect: true false computed1
print(
  getResultOrErrorName(() => counter.incrementCount.call({})),
  getResultOrErrorName(() => counter.assignPrivateMethod()),
); // expect: TypeError TypeError

class Derived extends Counter {
  ownValue = super.incrementCount();
  constructor(mode) {
    const callSuper = () => super();
    const getThis = () => this;
    if (mode === 'this before super') getThis();
    if (mode === 'object') return { ownValue: 'replaced' };
    if (mode === 'no super') return;
    callSuper();
    if (mode === 'super twice') callSuper();
    try {
      if (mode === 'number') return 1;
    } catch {
      return getThis();
    }
  }
}
const modes = ['plain', 'this before super', 'object', 'no super', 'super twice', 'number'];
print(modes.map((mode) => getResultOrErrorName(() => new Derived(mode).ownValue)).join());
// expect: 6,ReferenceError,replaced,ReferenceError,ReferenceError,TypeError

const parent = {
  set x(value) {
    this.storedValue = value;
  },
  getLabel: () => 'parent',
};
const child = {
  __proto__: parent,
  getLabel() {
    super.x = 1;
    return `${super.getLabel()} ${this.storedValue}`;
  },
};
print(child.getLabel(), Object.keys(child).join()); // expect: parent 1 getLabel,storedValue

const key = Symbol('key');
const namedMembers = {
  [key]: class {},
  get [key.description]() {
    return 0;
  },
  1.5: () => {},
};
print(
  namedMembers[key].name,
  Object.getOwnPropertyDescriptor(namedMembers, 'key').get.name,
  namedMembers[1.5].name,
);
// expect: [key] get key 1.5
print(
  getResultOrErrorName(
    () =>
      class {
        static ['proto' + 'type']() {}
      },
  ),
); // expect: TypeError
// prettier-ignore
print(`${class A { m() {} }}`); // expect: class A { m() {} }

// Each evaluation of a class expression creates distinct private names.
const classes = [];
for (let i = 0; i < 2; i++) {
  classes.push(
    (() =>
      class {
        #field = 1;
        #method() {}
        static hasPrivateMembers = (object) => `${#field in object} ${#method in object}`;
        static readMember = (object) => (object.#method(), object.#field++);
      })(),
  );
}
const [First, Second] = classes;
print(First.hasPrivateMembers(new First()), First.hasPrivateMembers(new Second())); // expect: true true false false
print(getResultOrErrorName(() => First.readMember(new First()))); // expect: 1
print(getResultOrErrorName(() => First.readMember(new Second()))); // expect: TypeError

// A cached `super` property lookup must observe later changes to the prototype.
const basePrototype = { value: 'data' };
const derivedObject = {
  __proto__: basePrototype,
  ownValue: 'receiver',
  readMember() {
    return super.value;
  },
};
const results = [derivedObject.readMember(), derivedObject.readMember()];
Object.defineProperty(basePrototype, 'value', {
  get() {
    return this.ownValue;
  },
});
results.push(derivedObject.readMember(), derivedObject.readMember());
Object.setPrototypeOf(derivedObject, null);
print(
  results.join(),
  getResultOrErrorName(() => derivedObject.readMember()),
); // expect: data,data,receiver,receiver TypeError

// The base object of `super[key]` is resolved before `key` is converted to a string.
{
  const mutatingObject = {
    __proto__: { count: 1 },
    incrementSuper() {
      return ++super[{ toString: () => (Object.setPrototypeOf(this, { count: -1 }), 'count') }];
    },
  };
  print(mutatingObject.incrementSuper()); // expect: 2
}
