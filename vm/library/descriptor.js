// Property descriptors, and the property operations that may call user code. A `key` parameter
// accepts any primitive.

const DEFAULT_ATTRIBUTES = METHOD | ENUMERABLE;
const ACCESSOR = 8;

// A descriptor's `fields` is a bit mask of its attribute values and of these presence flags.
const HAS_WRITABLE = WRITABLE << 3;
const HAS_ENUMERABLE = ENUMERABLE << 3;
const HAS_CONFIGURABLE = CONFIGURABLE << 3;
const HAS_ATTRIBUTES = HAS_WRITABLE | HAS_ENUMERABLE | HAS_CONFIGURABLE;
const HAS_VALUE = 1 << 6;
const HAS_GETTER = 1 << 7;
const HAS_SETTER = 1 << 8;

// Filters for $listOwnKeys.
const STRING_KEYS = 1;
const SYMBOL_KEYS = 2;
const ALL_KEYS = STRING_KEYS | SYMBOL_KEYS;
const ONLY_ENUMERABLE = 4;
const LIMIT_ELEMENT_KEYS = 8;

// The result of $getOwnAttributes for a proxy. That for a missing property is -1.
const PROXY_ATTRIBUTES = -2;

const isEnumerable = (object, key) => {
  const attributes = $getOwnAttributes(object, key);
  if (attributes >= 0) return (attributes & ENUMERABLE) !== 0;
  return attributes === PROXY_ATTRIBUTES && !!proxyGetOwnDescriptor(object, key)?.enumerable;
};

const newDescriptor = (fields, value, get, set) => ({ fields, value, get, set });

const newDataDescriptor = (value, attributes) =>
  newDescriptor(HAS_VALUE | HAS_ATTRIBUTES | attributes, value);

const toDescriptor = (object) => {
  let fields = 0;
  let value, get, set;
  if ('enumerable' in requireObject(object))
    fields |= object.enumerable ? HAS_ENUMERABLE | ENUMERABLE : HAS_ENUMERABLE;
  if ('configurable' in object)
    fields |= object.configurable ? HAS_CONFIGURABLE | CONFIGURABLE : HAS_CONFIGURABLE;
  if ('value' in object) {
    fields |= HAS_VALUE;
    value = object.value;
  }
  if ('writable' in object) fields |= object.writable ? HAS_WRITABLE | WRITABLE : HAS_WRITABLE;
  if ('get' in object) {
    fields |= HAS_GETTER;
    get = requireOptionalCallable(object.get);
  }
  if ('set' in object) {
    fields |= HAS_SETTER;
    set = requireOptionalCallable(object.set);
  }
  if (fields & (HAS_GETTER | HAS_SETTER) && fields & (HAS_VALUE | HAS_WRITABLE))
    throwTypeError('A property cannot both have accessors and a value or writable attribute');
  return { fields, value, get, set };
};

const getOwnDescriptor = (object, key) => {
  const attributes = $getOwnAttributes(object, key);
  if (attributes < 0)
    return attributes === PROXY_ATTRIBUTES ? proxyGetOwnDescriptor(object, key) : undefined;
  const enumerable = (attributes & ENUMERABLE) !== 0;
  const configurable = (attributes & CONFIGURABLE) !== 0;
  if (attributes & ACCESSOR)
    return {
      get: $getOwnGetter(object, key),
      set: $getOwnSetter(object, key),
      enumerable,
      configurable,
    };
  return { value: object[key], writable: (attributes & WRITABLE) !== 0, enumerable, configurable };
};

const toArrayLength = (value) => {
  const length = value >>> 0;
  return length === +value ? length : throwRangeError('Invalid array length');
};

// [[DefineOwnProperty]]. The fallback converts `descriptor.value` for an array's length or a typed
// array's element.
const defineOwnProperty = (object, key, descriptor) =>
  $defineOwn(object, key, descriptor.fields, descriptor.value, descriptor.get, descriptor.set);

$setFallback($defineOwn, (object, key, fields, value, get, set) => {
  if (isProxy(object)) return proxyDefineOwn(object, key, newDescriptor(fields, value, get, set));
  if ($isArray(object)) return $defineOwn(object, key, fields, toArrayLength(value));
  // An element's attributes are validated before its value is converted.
  if (!$defineOwn(object, key, fields, object[key])) return false;
  object[key] = value;
  return true;
});

const definePropertyOrThrow = (object, key, descriptor) => {
  if (defineOwnProperty(object, key, descriptor)) return;
  const operation = $getOwnAttributes(object, key) === -1 ? 'add' : 'redefine';
  throwTypeError(`Cannot ${operation} property ${$describeValue(key)}`);
};

const getWithReceiver = (object, key, receiver) => {
  const name = $toKey(key);
  const value = $getDataProperty(object, name);
  if (value !== undefined) return value;
  const owner = $findOwner(object, name);
  const attributes = owner === null ? -1 : $getOwnAttributes(owner, name);
  if (attributes < 0)
    return attributes === PROXY_ATTRIBUTES ? proxyGet(owner, name, receiver) : undefined;
  if (!(attributes & ACCESSOR)) return undefined;
  const getter = $getOwnGetter(owner, name);
  return getter === undefined ? undefined : $call(getter, receiver);
};

const setWithReceiver = (object, key, value, receiver) => {
  const name = $toKey(key);
  if (
    requireObject(object) === receiver &&
    $getOwnAttributes(object, name) === DEFAULT_ATTRIBUTES
  ) {
    object[name] = value;
    return true;
  }
  const owner = $findOwner(object, name);
  const attributes = owner === null ? WRITABLE : $getOwnAttributes(owner, name);
  if (attributes < 0) {
    if (attributes === PROXY_ATTRIBUTES) return proxySet(owner, name, value, receiver);
    // A typed array ignores a number that is not one of its indexes.
    if (owner === receiver) owner[name] = value;
    return true;
  }
  if (attributes & ACCESSOR) {
    const setter = $getOwnSetter(owner, name);
    if (setter !== undefined) $call(setter, receiver, value);
    return setter !== undefined;
  }
  if (!(attributes & WRITABLE) || !$isObject(receiver)) return false;
  let ownAttributes = $getOwnAttributes(receiver, name);
  if (ownAttributes === PROXY_ATTRIBUTES) {
    const descriptor = proxyGetOwnDescriptor(receiver, name);
    if (descriptor !== undefined) ownAttributes = isWritable(descriptor) ? WRITABLE : 0;
  }
  if (ownAttributes < 0)
    return defineOwnProperty(receiver, name, newDataDescriptor(value, DEFAULT_ATTRIBUTES));
  return (ownAttributes & WRITABLE) !== 0 && $defineOwn(receiver, name, HAS_VALUE, value);
};

const containsKey = (keys, key) => {
  for (let i = 0; i < keys.length; i++)
    if ((typeof keys[i] === 'symbol' ? keys[i] : `${keys[i]}`) === key) return true;
  return false;
};

const copyDataProperties = $copyDataProperties;
$setFallback(copyDataProperties, (target, source, excludedKeys) => {
  if (source === undefined || source === null) return target;
  const object = $toObject(source);
  const keys = $listOwnKeys(object, ALL_KEYS);
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if (excludedKeys !== undefined && containsKey(excludedKeys, key)) continue;
    if (isEnumerable(object, key)) $define(target, key, object[key]);
  }
  return target;
});

const isProxy = (value) => value.$handler !== undefined;

// [[PreventExtensions]]
const tryPreventExtensions = (object) =>
  isProxy(object) ? proxyPreventExtensions(object) : !!$preventExtensions(object);

const toPropertyKey = (key) => (typeof key === 'symbol' ? key : `${key}`);

// These two take a complete descriptor object, as getOwnDescriptor() returns.
const isAccessor = (descriptor) => $getOwnAttributes(descriptor, 'get') >= 0;
const isWritable = (descriptor) => !isAccessor(descriptor) && descriptor.writable;
