// The Object constructor, its static methods and Object.prototype.

function Object(value) {
  if (new.target !== undefined && new.target !== Object)
    return $newObject(resolvePrototype(new.target, ObjectPrototype));
  return value === undefined || value === null ? {} : $toObject(value);
}
defineConstructor(Object, ObjectPrototype);

const requirePrototype = (value) =>
  value === null || $isObject(value)
    ? value
    : throwTypeError(`A prototype must be an object or null, not ${$describeValue(value)}`);

const setPrototypeOrThrow = (value, prototype) => {
  if ($isObject(value) && !$setPrototype(value, prototype))
    throwTypeError(`Cannot change the prototype of ${$describeValue(value)}`);
  return value;
};

const hasInPrototypeChain = (value, prototype) => {
  if (!$isObject(value)) return false;
  for (let ancestor = $getPrototype(value); ancestor !== null; ancestor = $getPrototype(ancestor))
    if (ancestor === prototype) return true;
  return false;
};

const defineProperties = (object, properties) => {
  const source = $toObject(properties);
  const keys = $listOwnKeys(source, ALL_KEYS);
  const descriptors = [];
  for (let i = 0; i < keys.length; i++)
    $push(descriptors, isEnumerable(source, keys[i]) ? toDescriptor(source[keys[i]]) : undefined);
  for (let i = 0; i < keys.length; i++)
    if (descriptors[i] !== undefined) definePropertyOrThrow(object, keys[i], descriptors[i]);
  return object;
};

const listProperties = (value, hasKeyValuePairs) => {
  const object = $toObject(value);
  const keys = $listOwnKeys(object, STRING_KEYS);
  const list = [];
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if (isEnumerable(object, key)) $push(list, hasKeyValuePairs ? [key, object[key]] : object[key]);
  }
  return list;
};

$setFallback($assignProperties, (target, source) => {
  if (source === undefined || source === null) return;
  const object = $toObject(source);
  const keys = $listOwnKeys(object, ALL_KEYS);
  for (let i = 0; i < keys.length; i++)
    if (isEnumerable(object, keys[i])) target[keys[i]] = object[keys[i]];
});

defineNative(Object, 'keys', 1, $objectKeys);
defineNative(Object, 'values', 1, $objectValues, (value) => listProperties(value, false));
defineNative(Object, 'entries', 1, $objectEntries, (value) => listProperties(value, true));
defineNative(Object, 'freeze', 1, $objectFreeze);
defineNative(Object, 'seal', 1, $objectSeal);
defineNative(Object, 'isFrozen', 1, $objectIsFrozen);
defineNative(Object, 'isSealed', 1, $objectIsSealed);
defineNative(Object, 'preventExtensions', 1, $preventExtensions);
defineNative(Object, 'isExtensible', 1, $isExtensible);
defineNative(Object, 'is', 2, $sameValue);

defineMethods(Object, {
  assign(target, firstSource, ...otherSources) {
    const object = $toObject(target);
    $assignProperties(object, firstSource);
    for (let i = 0; i < otherSources.length; i++) $assignProperties(object, otherSources[i]);
    return object;
  },
  create(prototype, properties) {
    const object = $newObject(requirePrototype(prototype));
    return properties === undefined ? object : defineProperties(object, properties);
  },
  defineProperties: (object, properties) => defineProperties(requireObject(object), properties),
  defineProperty(object, key, attributes) {
    definePropertyOrThrow(requireObject(object), $toKey(key), toDescriptor(attributes));
    return object;
  },
  fromEntries(entries) {
    const object = {};
    for (const entry of entries) {
      const key = requireObject(entry)[0];
      const value = entry[1];
      $define(object, $toKey(key), value);
    }
    return object;
  },
  getOwnPropertyDescriptor: (value, key) => getOwnDescriptor($toObject(value), $toKey(key)),
  getOwnPropertyDescriptors(value) {
    const object = $toObject(value);
    const keys = $listOwnKeys(object, ALL_KEYS);
    const descriptors = {};
    for (let i = 0; i < keys.length; i++) {
      const descriptor = getOwnDescriptor(object, keys[i]);
      if (descriptor !== undefined) $define(descriptors, keys[i], descriptor);
    }
    return descriptors;
  },
  getOwnPropertyNames: (value) => $listOwnKeys($toObject(value), STRING_KEYS),
  getOwnPropertySymbols: (value) => $listOwnKeys($toObject(value), SYMBOL_KEYS),
  getPrototypeOf: (value) => $getPrototype($toObject(value)),
  hasOwn: (value, key) => $call($hasOwnProperty, $toObject(value), key),
  setPrototypeOf(value, prototype) {
    $toObject(value);
    return setPrototypeOrThrow(value, requirePrototype(prototype));
  },
});

const formatBuiltinTag = (object) => {
  switch ($getClass(object)) {
    case -1:
      if ($isArray(object)) return '[object Array]';
      if (typeof object === 'function') return '[object Function]';
      return $isArguments(object) ? '[object Arguments]' : '[object Object]';
    case $CLASS_PROXY:
      return $isArray(object) ? '[object Array]' : '[object Object]';
    case $CLASS_STRING:
      return '[object String]';
    case $CLASS_NUMBER:
      return '[object Number]';
    case $CLASS_BOOLEAN:
      return '[object Boolean]';
    case $CLASS_ERROR:
      return '[object Error]';
    case $CLASS_DATE:
      return '[object Date]';
    case $CLASS_REGEXP:
      return '[object RegExp]';
    default:
      return '[object Object]';
  }
};

const defineLegacyAccessor = (value, key, accessorFlag, accessor) => {
  const object = $toObject(value);
  const fields = accessorFlag | HAS_ENUMERABLE | ENUMERABLE | HAS_CONFIGURABLE | CONFIGURABLE;
  const get = accessorFlag === HAS_GETTER ? requireCallable(accessor) : undefined;
  const set = accessorFlag === HAS_SETTER ? requireCallable(accessor) : undefined;
  definePropertyOrThrow(object, $toKey(key), newDescriptor(fields, undefined, get, set));
};

// `field` is 'get' or 'set'.
const lookUpLegacyAccessor = (object, key, field) => {
  for (let owner = object; owner !== null; owner = $getPrototype(owner)) {
    const descriptor = getOwnDescriptor(owner, key);
    if (descriptor !== undefined) return isAccessor(descriptor) ? descriptor[field] : undefined;
  }
  return undefined;
};

defineNative(ObjectPrototype, 'hasOwnProperty', 1, $hasOwnProperty);

defineMethods(ObjectPrototype, {
  isPrototypeOf(value) {
    return $isObject(value) && hasInPrototypeChain(value, $toObject(this));
  },
  propertyIsEnumerable(key) {
    const name = $toKey(key);
    return isEnumerable($toObject(this), name);
  },
  toLocaleString() {
    return this.toString();
  },
  toString() {
    if (this === undefined) return '[object Undefined]';
    if (this === null) return '[object Null]';
    const object = $toObject(this);
    const builtinText = formatBuiltinTag(object);
    const tag = object[$toStringTag];
    return typeof tag === 'string' ? `[object ${tag}]` : builtinText;
  },
  valueOf() {
    return $toObject(this);
  },
  get __proto__() {
    return $getPrototype($toObject(this));
  },
  set __proto__(prototype) {
    $toObject(this);
    if (prototype === null || $isObject(prototype)) setPrototypeOrThrow(this, prototype);
  },
  __defineGetter__(key, getter) {
    defineLegacyAccessor(this, key, HAS_GETTER, getter);
  },
  __defineSetter__(key, setter) {
    defineLegacyAccessor(this, key, HAS_SETTER, setter);
  },
  __lookupGetter__(key) {
    return lookUpLegacyAccessor($toObject(this), $toKey(key), 'get');
  },
  __lookupSetter__(key) {
    return lookUpLegacyAccessor($toObject(this), $toKey(key), 'set');
  },
});

const objectToString = ObjectPrototype.toString;
