// Runtime support that compiled code calls for classes, object literals and tagged templates.

const nameFunction = (method, key, prefix = '') => {
  $defineValue(method, 'name', prefix + $getFunctionName(key), CONFIGURABLE);
};

const setLiteralPrototype = (object, prototype) => {
  if (prototype === null || $isObject(prototype)) $setPrototype(object, prototype);
};

const newDerivedPrototype = (parent) => {
  if (parent === null) return $newObject(null);
  if (!$isConstructor(parent))
    throwTypeError(`Class extends value ${$describeValue(parent)} is not a constructor or null`);
  const prototype = parent.prototype;
  if (prototype !== null && !$isObject(prototype))
    throwTypeError(`Class extends a constructor whose prototype is ${$describeValue(prototype)}`);
  return $newObject(prototype);
};

const linkDerivedClass = (constructor, prototype, parent) => {
  if (parent !== null) $setPrototype(constructor, parent);
  linkConstructor(constructor, prototype);
};

const checkStaticKey = (key) => {
  if (key === 'prototype')
    throwTypeError("Classes may not have a static property named 'prototype'");
};

const setSuper = (parent, key, value, receiver, isStrict) => {
  if (!setWithReceiver($toObject(parent), key, value, receiver) && isStrict)
    throwTypeError(`Cannot assign to property ${$describeValue(key)} through super`);
};

const newTemplateObject = (cooked, raw) => {
  $defineValue(cooked, 'raw', $objectFreeze(raw), 0);
  return $objectFreeze(cooked);
};
