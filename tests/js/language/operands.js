// Instructions read variables directly from their registers, which must not change the evaluation
// order.

function reassignOperands(a, list, object) {
  const results = [a + (a = 10), (a += a = 1), a++ + a, (object.p = a) + (a = 0)];
  list[a] = a = 2;
  list[++a] = a++;
  a = [a, (a = 0) || a];
  results.push(list.join('|'), a.join('|'));
  ({ object, a } = object);
  results.push(object, a);
  return results.join();
}
print(reassignOperands(1, [], { object: 'inner', a: 'next' })); // expect: 11,11,23,12,2|||3,4|0,inner,next

function throwDuringAssignment(value) {
  try {
    value = 0 || null.missing;
  } catch {}
  try {
    value = { first: 1, [null.missing]: 2 };
  } catch {}
  return value;
}
print(throwDuringAssignment('original')); // expect: original

function countKeyConversions() {
  let count = 0;
  const key = { toString: () => (count++, 'k') };
  const object = { k: 1 };
  object[key] += 1;
  object[key]++;
  object[key] &&= 7;
  return `${count} ${object.k}`;
}
print(countKeyConversions()); // expect: 3 7

try {
  null[{ toString: () => print('converted') }]++;
} catch (error) {
  print(error.name); // expect: TypeError
}

print(1 / -0, 1 / (0 * -1), -1 >>> 0, 1 << 33, 2 ** -1, ~2.5, 0 / 0, void 0, !'');
// expect: -Infinity -Infinity 4294967295 2 0.5 -3 NaN undefined true
print([NaN, '1', null, undefined].map((x) => `${+(1 < x)}${+(1 >= x)}${+(null == x)}`).join());
// expect: 000,010,011,001
print([null, print, 1].map((x) => 'object' === typeof x).join(), typeof missing === 'undefined');
// expect: true,false,false true

const receiver = {
  isReceiver() {
    return this === receiver;
  },
};
print(
  receiver.isReceiver(),
  receiver['is' + 'Receiver'](),
  (receiver?.isReceiver)(),
  (0, receiver.isReceiver)(),
  receiver.missing?.(),
);
// expect: true true true false undefined
print(delete receiver?.missing, delete receiver.missing?.x.y); // expect: true true

function selectCase(value) {
  switch (value) {
    case 1:
    case 2:
    case 3:
      return 'low';
    case 2:
      return 'duplicate';
    default:
      value = 'default';
    case 5:
      return value;
    case 0:
    case 8:
    case 9:
      return 'rest';
  }
}
print([2, 2.5, '2', 5, -0, NaN, 10, { valueOf: () => null.missing }].map(selectCase).join());
// expect: low,default,default,5,rest,default,default,default

const getTemplateObject = () => ((strings) => strings)`a${1}\u`;
print(
  getTemplateObject() === getTemplateObject(),
  Object.isFrozen(getTemplateObject().raw),
  getTemplateObject()[1],
  getTemplateObject().raw[1],
);
// expect: true true undefined \u
