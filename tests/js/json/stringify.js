const getResultOrErrorName = (action) => {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
};
const stringifyJson = JSON.stringify;
print(
  stringifyJson({
    a: undefined,
    b: [undefined, () => 1, NaN],
    c: Symbol(),
    1: new Number(2),
    d: -0,
  }),
);
// expect: {"1":2,"b":[null,null,null],"d":0}
print(
  stringifyJson('"\\\b\x1f\ud800😀/ and more than eight units\n'),
  stringifyJson(undefined),
  stringifyJson(Object('s')),
);
// expect: "\"\\\b\u001f\ud800😀/ and more than eight units\n" undefined "s"
print(stringifyJson({ a: [], b: {}, c: [1, { d: undefined }] }, null, '--').replaceAll('\n', '|'));
// expect: {|--"a": [],|--"b": {},|--"c": [|----1,|----{}|--]|}
print(
  stringifyJson({ a: 1, b: { a: 2, c: 3 }, 1: 4 }, ['b', 'a', 1, 'a']),
  stringifyJson(new Uint8Array(2)),
);
// expect: {"b":{"a":2},"a":1,"1":4} {"0":0,"1":0}
print(stringifyJson({ a: 1, b: [2, 3] }, (key, value) => (key === '0' ? undefined : value)));
// expect: {"a":1,"b":[null,3]}
print(
  stringifyJson({ z: 1, 3000000000: 2 }),
  stringifyJson([new Date(0), { toJSON: (key) => key }]),
);
// expect: {"3000000000":2,"z":1} ["1970-01-01T00:00:00.000Z","1"]

// A getter can change the values of properties not yet serialized, but not the list of keys.
const mutatingObject = {
  get a() {
    delete this.b;
    this.c = 'changed';
    this.d = 'added';
    return undefined;
  },
  b: 1,
  c: 2,
};
print(stringifyJson([mutatingObject, mutatingObject])); // expect: [{"c":"changed"},{"c":"changed","d":"added"}]

for (const length of [1, 40, 300]) {
  const cycle = Array.from({ length }, () => ({}));
  cycle.forEach((node, i) => (node.next = cycle[(i + 1) % length]));
  print(
    getResultOrErrorName(() => stringifyJson(cycle[0])),
    getResultOrErrorName(() => stringifyJson(cycle[0], (key, value) => value)),
  );
  // expect: TypeError TypeError
  // expect: TypeError TypeError
  // expect: TypeError TypeError
}
