// Map lookups and iteration order are preserved when collections move the key objects.
const map = new Map();
const keys = [];
for (let i = 0; i < 60; i++) {
  keys.push({ i, garbage: [i, i] });
  map.set(keys[i], { i });
  keys[i].garbage = null;
  if (i === 20) gclab.seal();
  if (i % 16 === 0) gclab.minor();
}
const iterator = map.keys();
iterator.next();
gc();
print(keys.every((key) => map.get(key).i === key.i)); // expect: true
print(iterator.next().value.i, [...map.keys()].every((key, i) => key === keys[i])); // expect: 1 true
