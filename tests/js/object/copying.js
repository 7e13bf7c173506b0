const tag = Symbol('tag');
const source = { b: 1, [tag]: 2, a: 3 };
Object.defineProperty(source, 'hidden', { value: 4 });
print(Reflect.ownKeys({ ...source }).map(String)); // expect: b,a,Symbol(tag)
print(Object.values(source), Object.entries(source).join(';')); // expect: 1,3 b,1;a,3
print(Object.entries({ b: 1, 2: 0, 1: 0 }).join(';')); // expect: 1,0;2,0;b,1

const target = {
  set a(value) {
    print('set', value); // expect: set 3
  },
};
print(Object.assign(target, null, source, 'x')[0]); // expect: x

const { b, ...rest } = { b: 1, 0: 2, c: 3 };
print(b, JSON.stringify(rest)); // expect: 1 {"0":2,"c":3}
print(JSON.stringify(Object.fromEntries(new Map([['k', 1]])))); // expect: {"k":1}

const tags = [null, [], print, new Error(), true, new Map(), tag, {}];
print(tags.map((value) => Object.prototype.toString.call(value).slice(8, -1))); // expect: Null,Array,Function,Error,Boolean,Map,Symbol,Object
print(Symbol.for('a') === Symbol.for('a'), Symbol.keyFor(Symbol('a'))); // expect: true undefined
