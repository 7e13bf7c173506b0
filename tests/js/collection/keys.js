const half = 0.5;
const symbol = Symbol();
const object = {};
const map = new Map(
  [-0, NaN, half + half, 'a'.repeat(40), symbol, object].map((key, i) => [key, i]),
);
const lookupKeys = [0, 0 / 0, 1, 'a'.repeat(20) + 'a'.repeat(20), symbol, object, {}, '1'];
print(lookupKeys.map((key) => map.get(key))); // expect: 0,1,2,3,4,5,,
print(Object.is(map.keys().next().value, 0), map.size); // expect: true 6

map.delete(NaN);
map.set(NaN, 'last').set(0, 'first');
print([...map.values()]); // expect: first,2,3,4,5,last

try {
  Map.prototype.has.call(new Set(), 1);
} catch (error) {
  print(error); // expect: TypeError: #<Set> is not a Map
}
