// Map, Set, WeakMap and WeakSet. Their hash tables are in vm/natives/collection.c.

// Defines the global constructor `name` and returns its prototype. `hasKeyValuePairs` is true for
// maps and false for sets.
const defineCollection = (name, collectionClass, hasKeyValuePairs) => {
  const prototype = $newObject(ObjectPrototype);
  const constructor = function (iterable = undefined) {
    const instancePrototype = resolvePrototype(requireNew(new.target, name), prototype);
    const collection = $newCollection(instancePrototype, collectionClass);
    if (iterable === undefined || iterable === null) return collection;
    const addEntry = requireCallable(hasKeyValuePairs ? collection.set : collection.add);
    for (const item of iterable) {
      if (hasKeyValuePairs) $call(addEntry, collection, requireObject(item)[0], item[1]);
      else $call(addEntry, collection, item);
    }
    return collection;
  };
  $defineValue(constructor, 'name', name, CONFIGURABLE);
  defineConstructor(constructor, prototype);
  defineTag(prototype, name);
  return prototype;
};

const defineSizeGetter = (prototype, getter) => {
  defineNative({}, 'get size', 0, getter);
  $defineAccessor(prototype, 'size', getter, undefined, CONFIGURABLE);
};

const MapPrototype = defineCollection('Map', $CLASS_MAP, true);
const MapIteratorPrototype = defineIterator('Map Iterator', $mapStep);
defineSpecies(MapPrototype.constructor);
defineSizeGetter(MapPrototype, $mapSize);
defineNative(MapPrototype, 'get', 1, $mapGet);
defineNative(MapPrototype, 'set', 2, $mapSet);
defineNative(MapPrototype, 'has', 1, $mapHas);
defineNative(MapPrototype, 'delete', 1, $mapDelete);
defineNative(MapPrototype, 'clear', 0, $mapClear);
defineNative(MapPrototype, 'keys', 0, $mapKeys);
defineNative(MapPrototype, 'values', 0, $mapValues);
defineNative(MapPrototype, 'entries', 0, $mapEntries);
$defineValue(MapPrototype, $iterator, $mapEntries, METHOD);
defineMethods(MapPrototype, {
  forEach(callback, thisValue = undefined) {
    const keys = $call($mapKeys, this);
    requireCallable(callback);
    for (let key = $mapStep(keys); key !== $hole; key = $mapStep(keys))
      $call(callback, thisValue, $mapGetCurrentValue(keys), key, this);
  },
});

const SetPrototype = defineCollection('Set', $CLASS_SET, false);
const SetIteratorPrototype = defineIterator('Set Iterator', $setStep);
defineSpecies(SetPrototype.constructor);
defineSizeGetter(SetPrototype, $setSize);
defineNative(SetPrototype, 'add', 1, $setAdd);
defineNative(SetPrototype, 'has', 1, $setHas);
defineNative(SetPrototype, 'delete', 1, $setDelete);
defineNative(SetPrototype, 'clear', 0, $setClear);
defineNative(SetPrototype, 'values', 0, $setValues);
defineNative(SetPrototype, 'entries', 0, $setEntries);
$defineValue(SetPrototype, 'keys', $setValues, METHOD);
$defineValue(SetPrototype, $iterator, $setValues, METHOD);
defineMethods(SetPrototype, {
  forEach(callback, thisValue = undefined) {
    const values = $call($setValues, this);
    requireCallable(callback);
    for (let value = $setStep(values); value !== $hole; value = $setStep(values))
      $call(callback, thisValue, value, value, this);
  },
});

const mapForEach = MapPrototype.forEach;
const setForEach = SetPrototype.forEach;
const newSet = () => $newCollection(SetPrototype, $CLASS_SET);

// GroupBy: returns a Map from each key to the array of its items.
const groupItems = (items, callback, convertKey) => {
  requireCallable(callback);
  const groups = $newCollection(MapPrototype, $CLASS_MAP);
  let index = 0;
  for (const item of items) {
    const key = convertKey(callback(item, index++));
    const group = $call($mapGet, groups, key);
    if (group === undefined) $call($mapSet, groups, key, [item]);
    else $push(group, item);
  }
  return groups;
};

defineMethods(MapPrototype.constructor, {
  groupBy: (items, callback) => groupItems(items, callback, (key) => key),
});

defineMethods(Object, {
  groupBy(items, callback) {
    const groups = groupItems(items, callback, (key) => toPropertyKey($toKey(key)));
    const object = $newObject(null);
    $call(mapForEach, groups, (group, key) => {
      $define(object, key, group);
    });
    return object;
  },
});

{
  const prototype = defineCollection('WeakMap', $CLASS_WEAK_MAP, true);
  defineNative(prototype, 'get', 1, $weakMapGet);
  defineNative(prototype, 'set', 2, $weakMapSet);
  defineNative(prototype, 'has', 1, $weakMapHas);
  defineNative(prototype, 'delete', 1, $weakMapDelete);
}

{
  const prototype = defineCollection('WeakSet', $CLASS_WEAK_SET, false);
  defineNative(prototype, 'add', 1, $weakSetAdd);
  defineNative(prototype, 'has', 1, $weakSetHas);
  defineNative(prototype, 'delete', 1, $weakSetDelete);
}
