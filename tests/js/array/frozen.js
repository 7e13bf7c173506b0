const makeArray = () => [1, 2, 3];
const frozen = Object.freeze(Object.assign(makeArray(), { named: 4 }));
frozen[0] = frozen[3] = frozen.length = frozen.named = 0;
print(frozen, frozen.named, delete frozen[1], Object.isFrozen(frozen)); // expect: 1,2,3 4 false true
print(JSON.stringify(Object.getOwnPropertyDescriptor(frozen, 0))); // expect: {"value":1,"writable":false,"enumerable":true,"configurable":false}
print(frozen.concat(frozen), frozen.indexOf(3), [...frozen], makeArray().reverse()); // expect: 1,2,3,1,2,3 2 1,2,3 3,2,1

const mutatorNames = ['push', 'pop', 'shift', 'unshift', 'splice', 'reverse', 'fill', 'sort'];
const throwsTypeError = (name) => {
  try {
    frozen[name](name === 'sort' ? undefined : 0);
  } catch (error) {
    return error instanceof TypeError;
  }
  return false;
};
print(mutatorNames.every(throwsTypeError), frozen); // expect: true 1,2,3

const derivedObject = Object.setPrototypeOf(new Array(2), frozen);
derivedObject[0] = 9;
print(derivedObject.join()); // expect: 1,2
