// The Reflect namespace object.

defineGlobal('Reflect', {});
defineTag(globalThis.Reflect, 'Reflect');

defineMethods(globalThis.Reflect, {
  apply: (target, thisValue, argumentList) =>
    $apply(requireCallable(target), thisValue, $toArgumentList(argumentList)),
  construct(target, argumentList, newTarget = undefined) {
    requireConstructor(target);
    const effectiveNewTarget = arguments.length > 2 ? requireConstructor(newTarget) : target;
    return $construct(target, effectiveNewTarget, $toArgumentList(argumentList));
  },
  defineProperty: (target, key, attributes) =>
    defineOwnProperty(requireObject(target), $toKey(key), toDescriptor(attributes)),
  deleteProperty: (target, key) => $tryDeleteProperty(requireObject(target), key),
  get(target, key, receiver = undefined) {
    requireObject(target);
    return arguments.length > 2 ? getWithReceiver(target, key, receiver) : target[key];
  },
  getOwnPropertyDescriptor: (target, key) => getOwnDescriptor(requireObject(target), $toKey(key)),
  getPrototypeOf: (target) => $getPrototype(requireObject(target)),
  has: (target, key) => key in requireObject(target),
  isExtensible: (target) => $isExtensible(requireObject(target)),
  ownKeys: (target) => $listOwnKeys(requireObject(target), ALL_KEYS),
  preventExtensions: (target) => tryPreventExtensions(requireObject(target)),
  set(target, key, value, receiver = undefined) {
    requireObject(target);
    return setWithReceiver(target, key, value, arguments.length > 3 ? receiver : target);
  },
  setPrototypeOf: (target, prototype) =>
    $setPrototype(requireObject(target), requirePrototype(prototype)),
});
