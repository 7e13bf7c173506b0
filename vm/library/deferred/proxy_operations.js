// The instructions and natives that C cannot complete when they reach a proxy, written in terms of
// the internal methods in proxy.js.

const assignThroughProxy = (proxy, key, value, receiver, isStrict) => {
  if (!proxySet(proxy, key, value, receiver) && isStrict)
    throwTypeError(`Cannot assign to property ${$describeValue(key)} through a proxy`);
};

const deleteFromProxy = (proxy, key, isStrict) =>
  $tryDeleteProperty(proxy, key) ||
  (isStrict && throwTypeError(`Cannot delete property ${$describeValue(key)} of a proxy`));

const defineOnProxy = (proxy, key, value) =>
  definePropertyOrThrow(proxy, key, newDataDescriptor(value, DEFAULT_ATTRIBUTES));

// Returns the keys that for-in enumerates on `value`.
const enumerateThroughProxy = (value) => {
  const enumerableKeys = [];
  const visitedKeys = newSet();
  for (let object = $toObject(value); object !== null; object = $getPrototype(object)) {
    const keys = $listOwnKeys(object, STRING_KEYS);
    for (let i = 0; i < keys.length; i++) {
      if ($call($setHas, visitedKeys, keys[i])) continue;
      const descriptor = getOwnDescriptor(object, keys[i]);
      if (descriptor !== undefined) $call($setAdd, visitedKeys, keys[i]);
      if (descriptor?.enumerable) $push(enumerableKeys, keys[i]);
    }
  }
  return enumerableKeys;
};

const throwUndeclared = (name) => {
  throw new ReferenceError(`${name} is not defined`);
};

// These two access a global variable when the global object inherits from a proxy.
const getGlobalThroughProxy = (name, isOptional) =>
  name in globalThis ? globalThis[name] : isOptional ? undefined : throwUndeclared(name);

const setGlobalThroughProxy = (name, value) => {
  if (!(name in globalThis)) throwUndeclared(name);
  globalThis[name] = value;
};

$setFallback($listOwnKeys, (proxy, filter) => {
  const keys = proxyOwnKeys(proxy);
  const selectedKeys = [];
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if (!(filter & (typeof key === 'symbol' ? SYMBOL_KEYS : STRING_KEYS))) continue;
    if (!(filter & ONLY_ENUMERABLE) || isEnumerable(proxy, key)) $push(selectedKeys, key);
  }
  return selectedKeys;
});

$setFallback($objectKeys, (proxy) => $listOwnKeys(proxy, STRING_KEYS | ONLY_ENUMERABLE));

$setFallback($isArray, (proxy) => $isArray(proxy.$value ?? throwRevoked()));

$setFallback($hasOwnProperty, function (key) {
  return proxyGetOwnDescriptor(this, key) !== undefined;
});

$setFallback($preventExtensions, (proxy) =>
  tryPreventExtensions(proxy) ? proxy : throwTypeError('Cannot prevent extensions of a proxy'),
);

const setProxyIntegrity = (proxy, shouldFreeze) => {
  const keys = proxyOwnKeys($preventExtensions(proxy));
  for (let i = 0; i < keys.length; i++) {
    let fields = HAS_CONFIGURABLE;
    if (shouldFreeze) {
      const descriptor = proxyGetOwnDescriptor(proxy, keys[i]);
      if (descriptor === undefined) continue;
      if (!isAccessor(descriptor)) fields |= HAS_WRITABLE;
    }
    definePropertyOrThrow(proxy, keys[i], newDescriptor(fields));
  }
  return proxy;
};

const hasProxyIntegrity = (proxy, mustBeFrozen) => {
  if ($isExtensible(proxy)) return false;
  const keys = proxyOwnKeys(proxy);
  for (let i = 0; i < keys.length; i++) {
    const descriptor = proxyGetOwnDescriptor(proxy, keys[i]);
    if (descriptor === undefined) continue;
    if (descriptor.configurable || (mustBeFrozen && isWritable(descriptor))) return false;
  }
  return true;
};

$setFallback($objectFreeze, (proxy) => setProxyIntegrity(proxy, true));
$setFallback($objectSeal, (proxy) => setProxyIntegrity(proxy, false));
$setFallback($objectIsFrozen, (proxy) => hasProxyIntegrity(proxy, true));
$setFallback($objectIsSealed, (proxy) => hasProxyIntegrity(proxy, false));
