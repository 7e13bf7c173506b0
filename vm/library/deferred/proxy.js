// Proxies: their creation and internal methods, with their invariants. `$value` is a proxy's
// target and `$handler` its handler; both are null once it is revoked. vm/runtime/object.h
// describes how C recognizes a proxy. A `key` parameter accepts any primitive.

loadLibrary('proxy_operations');

const throwRevoked = () => throwTypeError('Cannot perform an operation on a revoked proxy');

const getTrap = (handler, trapName) => getMethod(handler ?? throwRevoked(), trapName);

const throwInvariantError = (trapName, key) =>
  throwTypeError(
    `The result of the proxy trap '${trapName}' is inconsistent with ` +
      (key === undefined ? 'its target' : `its target's property ${$describeValue(key)}`),
  );

// Returns the descriptor of `target[key]` if that is an own non-configurable property.
const getFixedDescriptor = (target, key) => {
  const attributes = $getOwnAttributes(target, key);
  if (attributes !== PROXY_ATTRIBUTES && attributes & CONFIGURABLE) return undefined;
  const descriptor = getOwnDescriptor(target, key);
  return descriptor?.configurable ? undefined : descriptor;
};

// Throws unless the trap may report that `target` lacks `key`, whose descriptor is `current`.
const checkAbsence = (trapName, target, key, current) => {
  if (current !== undefined && !(current.configurable && $isExtensible(target)))
    throwInvariantError(trapName, key);
};

// FromPropertyDescriptor, for the result of toDescriptor().
const fromDescriptor = ({ fields, value, get, set }) => {
  const object = {};
  if (fields & HAS_VALUE) $define(object, 'value', value);
  if (fields & HAS_WRITABLE) $define(object, 'writable', (fields & WRITABLE) !== 0);
  if (fields & HAS_GETTER) $define(object, 'get', get);
  if (fields & HAS_SETTER) $define(object, 'set', set);
  if (fields & HAS_ENUMERABLE) $define(object, 'enumerable', (fields & ENUMERABLE) !== 0);
  if (fields & HAS_CONFIGURABLE) $define(object, 'configurable', (fields & CONFIGURABLE) !== 0);
  return object;
};

// Returns whether a trap may report or accept `descriptor` for a property of the target whose
// descriptor object is `current`. IsCompatiblePropertyDescriptor is applied to a copy of it.
const isValidDescriptor = (descriptor, current, isExtensible) => {
  const { fields } = descriptor;
  const isFixed = (fields & (HAS_CONFIGURABLE | CONFIGURABLE)) === HAS_CONFIGURABLE;
  if (current === undefined) return isExtensible && !isFixed;
  if (current.configurable) return !isFixed;
  if (isWritable(current) && (fields & (HAS_WRITABLE | WRITABLE)) === HAS_WRITABLE) return false;
  const copy = {};
  $setPrototype(current, null);
  defineOwnProperty(copy, 'value', toDescriptor(current));
  return defineOwnProperty(copy, 'value', descriptor);
};

const proxyGetOwnDescriptor = ({ $value: target, $handler: handler }, key) => {
  const trap = getTrap(handler, 'getOwnPropertyDescriptor');
  if (trap === undefined) return getOwnDescriptor(target, key);
  const result = $call(trap, handler, target, toPropertyKey(key));
  if (result !== undefined) requireObject(result);
  const current = getOwnDescriptor(target, key);
  if (result === undefined) return checkAbsence('getOwnPropertyDescriptor', target, key, current);
  const isExtensible = $isExtensible(target);
  const descriptor = toDescriptor(result);
  descriptor.fields |=
    descriptor.fields & (HAS_GETTER | HAS_SETTER)
      ? HAS_GETTER | HAS_SETTER | HAS_ENUMERABLE | HAS_CONFIGURABLE
      : HAS_VALUE | HAS_ATTRIBUTES;
  if (!isValidDescriptor(descriptor, current, isExtensible))
    throwInvariantError('getOwnPropertyDescriptor', key);
  return fromDescriptor(descriptor);
};

const proxyDefineOwn = ({ $value: target, $handler: handler }, key, descriptor) => {
  const trap = getTrap(handler, 'defineProperty');
  if (trap === undefined) return defineOwnProperty(target, key, descriptor);
  if (!$call(trap, handler, target, toPropertyKey(key), fromDescriptor(descriptor))) return false;
  return (
    isValidDescriptor(descriptor, getOwnDescriptor(target, key), $isExtensible(target)) ||
    throwInvariantError('defineProperty', key)
  );
};

const proxyHas = ({ $value: target, $handler: handler }, key) => {
  const trap = getTrap(handler, 'has');
  if (trap === undefined) return key in target;
  if ($call(trap, handler, target, toPropertyKey(key))) return true;
  checkAbsence('has', target, key, getOwnDescriptor(target, key));
  return false;
};

// Throws if `target[key]` is a constant other than `value`, or a non-configurable accessor whose
// `trapName` ('get' or 'set') is undefined although `needsAccessor` is true.
const checkValue = (trapName, target, key, value, needsAccessor) => {
  const fixed = getFixedDescriptor(target, key);
  if (fixed === undefined) return;
  const isInconsistent = isAccessor(fixed)
    ? needsAccessor && fixed[trapName] === undefined
    : !fixed.writable && !$sameValue(value, fixed.value);
  if (isInconsistent) throwInvariantError(trapName, key);
};

// The two most frequent traps are read by name, which an inline cache serves.
const proxyGet = ({ $value: target, $handler: handler }, key, receiver) => {
  const trap = (handler ?? throwRevoked()).get ?? undefined;
  if (trap === undefined) return getWithReceiver(target, key, receiver);
  const value = $call(trap, handler, target, toPropertyKey(key), receiver);
  checkValue('get', target, key, value, value !== undefined);
  return value;
};

const proxySet = ({ $value: target, $handler: handler }, key, value, receiver) => {
  const trap = (handler ?? throwRevoked()).set ?? undefined;
  if (trap === undefined) return setWithReceiver(target, key, value, receiver);
  if (!$call(trap, handler, target, toPropertyKey(key), value, receiver)) return false;
  checkValue('set', target, key, value, true);
  return true;
};

$setFallback($tryDeleteProperty, (proxy, key) => {
  const name = toPropertyKey($toKey(key));
  const { $value: target, $handler: handler } = proxy;
  const trap = getTrap(handler, 'deleteProperty');
  if (trap === undefined) return $tryDeleteProperty(target, name);
  if (!$call(trap, handler, target, name)) return false;
  checkAbsence('deleteProperty', target, name, getOwnDescriptor(target, name));
  return true;
});

const proxyOwnKeys = ({ $value: target, $handler: handler }) => {
  const trap = getTrap(handler, 'ownKeys');
  if (trap === undefined) return $listOwnKeys(target, ALL_KEYS);
  const result = requireObject($call(trap, handler, target));
  const keys = [];
  const keySet = newSet();
  for (let i = 0, length = lengthOfArrayLike(result); i < length; i++) {
    const key = result[i];
    if (typeof key !== 'string' && typeof key !== 'symbol')
      throwTypeError(`${$describeValue(key)} is not a valid property name`);
    $push(keys, key);
    $call($setAdd, keySet, key);
  }
  if ($call($setSize, keySet) < keys.length)
    throwTypeError("The proxy trap 'ownKeys' returned duplicate keys");
  const isExtensible = $isExtensible(target);
  const targetKeys = $listOwnKeys(target, ALL_KEYS);
  let missingKey;
  for (let i = 0; i < targetKeys.length; i++) {
    const isRequired = getFixedDescriptor(target, targetKeys[i]) !== undefined || !isExtensible;
    if (isRequired && !$call($setHas, keySet, targetKeys[i])) missingKey ??= targetKeys[i];
  }
  if (missingKey !== undefined || (!isExtensible && keys.length !== targetKeys.length))
    throwInvariantError('ownKeys', missingKey);
  return keys;
};

$setFallback($getPrototype, ({ $value: target, $handler: handler }) => {
  const trap = getTrap(handler, 'getPrototypeOf');
  if (trap === undefined) return $getPrototype(target);
  const prototype = requirePrototype($call(trap, handler, target));
  return $isExtensible(target) || prototype === $getPrototype(target)
    ? prototype
    : throwInvariantError('getPrototypeOf');
});

$setFallback($setPrototype, ({ $value: target, $handler: handler }, prototype) => {
  const trap = getTrap(handler, 'setPrototypeOf');
  if (trap === undefined) return $setPrototype(target, prototype);
  if (!$call(trap, handler, target, prototype)) return false;
  return (
    $isExtensible(target) ||
    prototype === $getPrototype(target) ||
    throwInvariantError('setPrototypeOf')
  );
});

$setFallback($isExtensible, ({ $value: target, $handler: handler }) => {
  const trap = getTrap(handler, 'isExtensible');
  if (trap === undefined) return $isExtensible(target);
  const result = !!$call(trap, handler, target);
  return result === $isExtensible(target) ? result : throwInvariantError('isExtensible');
});

const proxyPreventExtensions = ({ $value: target, $handler: handler }) => {
  const trap = getTrap(handler, 'preventExtensions');
  if (trap === undefined) return tryPreventExtensions(target);
  if (!$call(trap, handler, target)) return false;
  return !$isExtensible(target) || throwInvariantError('preventExtensions');
};

const proxyCall = ({ $value: target, $handler: handler }, thisValue, args, newTarget) => {
  const trap = getTrap(handler, newTarget === undefined ? 'apply' : 'construct');
  if (newTarget === undefined)
    return trap ? $call(trap, handler, target, thisValue, args) : $apply(target, thisValue, args);
  return trap
    ? requireObject($call(trap, handler, target, args, newTarget))
    : $construct(target, newTarget, args);
};

const newCallableProxy = (target) => {
  const proxy = $isConstructor(target)
    ? function (...args) {
        return proxyCall(proxy, new.target ? undefined : this, args, new.target);
      }
    : {
        call(...args) {
          return proxyCall(proxy, this, args, undefined);
        },
      }.call;
  delete proxy.length;
  delete proxy.name;
  $setPrototype(proxy, proxySentinel);
  proxy.$value = target;
  return proxy;
};

const newProxy = (target, handler) => {
  requireObject(target);
  requireObject(handler);
  const proxy =
    typeof target === 'function'
      ? newCallableProxy(target)
      : $newObjectWithClass(proxySentinel, $CLASS_PROXY, target);
  proxy.$handler = handler;
  return proxy;
};

// Returns an anonymous function that revokes `proxy`, and then no longer retains it.
const createRevoker = (proxy) => () => {
  if (proxy !== null) proxy.$value = proxy.$handler = null;
  proxy = null;
};

const proxyStatics = {
  revocable(target, handler) {
    const proxy = newProxy(target, handler);
    return { proxy, revoke: createRevoker(proxy) };
  },
};
