// One access site sees every change to the accessor that it has cached.
class Base {
  get value() {
    return `base ${this.tag}`;
  }
  set value(tag) {
    this.tag = tag;
  }
}
class Derived extends Base {}
const object = new Derived();
const access = (receiver) => {
  let result;
  for (let i = 0; i < 4; i++) {
    receiver.value = i;
    result = receiver.value;
  }
  return result;
};
const redefine = (owner, descriptor) =>
  Object.defineProperty(owner, 'value', { configurable: true, ...descriptor });

print(access(object)); // expect: base 3
redefine(Base.prototype, { get: () => 'replaced' });
print(access(object)); // expect: replaced
redefine(Derived.prototype, { get: () => 'shadowed' });
print(access(object)); // expect: shadowed
redefine(Derived.prototype, { get: undefined, set: () => {} });
print(access(object)); // expect: undefined
redefine(Derived.prototype, { value: 0, writable: true });
print(access(object), Object.keys(object)); // expect: 3 tag,value

const createOwner = (offset) => redefine({}, { get: () => offset, set: (n) => (offset += n) });
print(access(createOwner(10)), access(createOwner(20))); // expect: 16 26
