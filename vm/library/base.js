// Type conversions, argument checks and functions that define builtins, for all library files.

const WRITABLE = 1;
const ENUMERABLE = 2;
const CONFIGURABLE = 4;
const METHOD = WRITABLE | CONFIGURABLE;

const MAX_SAFE_INTEGER = 2 ** 53 - 1;

const throwTypeError = (message) => {
  throw new TypeError(message);
};

const throwRangeError = (message) => {
  throw new RangeError(message);
};

const requireCallable = (value) =>
  typeof value === 'function'
    ? value
    : throwTypeError(`${$describeValue(value)} is not a function`);

const requireOptionalCallable = (value) => (value === undefined ? value : requireCallable(value));

const requireObject = (value) =>
  $isObject(value) ? value : throwTypeError(`${$describeValue(value)} is not an object`);

const requireConstructor = (value) =>
  $isConstructor(value) ? value : throwTypeError(`${$describeValue(value)} is not a constructor`);

const requireNew = (newTarget, name) =>
  newTarget ?? throwTypeError(`Constructor ${name} requires 'new'`);

// GetMethod: returns `value[key]`, or undefined if that is null or undefined. Throws if it is not
// callable.
const getMethod = (value, key) => {
  const method = value[key];
  return method === undefined || method === null ? undefined : requireCallable(method);
};

const throwNotPrimitive = () => throwTypeError('Cannot convert object to primitive value');

const ordinaryToPrimitive = (object, hint) => {
  const firstMethod = hint === 'string' ? object.toString : object.valueOf;
  let result = typeof firstMethod === 'function' ? $call(firstMethod, object) : object;
  if (!$isObject(result)) return result;
  const secondMethod = hint === 'string' ? object.valueOf : object.toString;
  if (typeof secondMethod === 'function') result = $call(secondMethod, object);
  return $isObject(result) ? throwNotPrimitive() : result;
};

const toPrimitive = (value, hint) => {
  if (!$isObject(value)) return value;
  const method = value[$toPrimitive];
  if (method === undefined || method === null) return ordinaryToPrimitive(value, hint);
  const result = $call(method, value, hint);
  return $isObject(result) ? throwNotPrimitive() : result;
};

const toLength = (value) => {
  const length = $toInteger(value);
  return length <= 0 ? 0 : length < MAX_SAFE_INTEGER ? length : MAX_SAFE_INTEGER;
};

// Converts `value` to an index clamped to [0, `length`]. A negative `value` is relative to
// `length`; undefined gives `defaultIndex`.
const toClampedIndex = (value, length, defaultIndex) => {
  if (value === undefined) return defaultIndex;
  const index = $toInteger(value);
  if (index < 0) return index + length > 0 ? index + length : 0;
  return index < length ? index : length;
};

// GetPrototypeFromConstructor: returns `newTarget.prototype` if it is an object, else
// `defaultPrototype`.
const resolvePrototype = (newTarget, defaultPrototype) => {
  const prototype = newTarget.prototype;
  return $isObject(prototype) ? prototype : defaultPrototype;
};

const getSpeciesConstructor = (object, defaultConstructor) => {
  const constructor = object.constructor;
  if (constructor === undefined) return defaultConstructor;
  if (!$isObject(constructor)) throwTypeError('The .constructor property is not an object');
  const species = constructor[$species];
  if (species === defaultConstructor || species === undefined || species === null)
    return defaultConstructor;
  return $isConstructor(species) ? species : throwTypeError('The species is not a constructor');
};

// Copies the methods and accessors of `members` to `target` as non-enumerable properties. A
// method's `length` is the number of its parameters before the first with a default value.
const defineMethods = (target, members) => {
  $copyMembers(target, members);
};

// Defines `native` as the method `target[key]`. `fallback` is called for the arguments that
// `native` does not handle.
const defineNative = (target, key, length, native, fallback) => {
  $defineValue(native, 'length', length, CONFIGURABLE);
  $defineValue(native, 'name', $getFunctionName(key), CONFIGURABLE);
  if (fallback !== undefined) $setFallback(native, fallback);
  $defineValue(target, key, native, METHOD);
};

const defineGlobal = (name, value) => {
  $defineValue(globalThis, name, value, METHOD);
};

const linkConstructor = (constructor, prototype) => {
  $defineValue(constructor, 'prototype', prototype, 0);
  $defineValue(prototype, 'constructor', constructor, METHOD);
};

// Links `constructor` and `prototype`, and defines the global `constructor.name`.
const defineConstructor = (constructor, prototype) => {
  linkConstructor(constructor, prototype);
  defineGlobal(constructor.name, constructor);
};

const defineTag = (object, tag) => {
  $defineValue(object, $toStringTag, tag, CONFIGURABLE);
};

const defineSpecies = (constructor) => {
  defineMethods(constructor, {
    get [$species]() {
      return this;
    },
  });
};
