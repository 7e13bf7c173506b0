// Array. These methods accept any array-like object; natives are the fast path for dense arrays.

function Array(...items) {
  const prototype =
    new.target === undefined ? ArrayPrototype : resolvePrototype(new.target, ArrayPrototype);
  const array = items.length === 1 && typeof items[0] === 'number' ? $newArray(items[0]) : items;
  if (prototype !== ArrayPrototype) $setPrototype(array, prototype);
  return array;
}
$defineValue(Array, 'length', 1, CONFIGURABLE);
defineConstructor(Array, ArrayPrototype);
defineSpecies(Array);
const arraySpecies = $getOwnGetter(Array, $species);

$setFallback($arraySpeciesCreate, (original, length) => {
  if (!$isArray(original)) return $newArray(length);
  const constructor = original.constructor;
  const species = $isObject(constructor) ? (constructor[$species] ?? undefined) : constructor;
  return species === undefined ? $newArray(length) : new species(length);
});

const requireSafeLength = (length) =>
  length <= MAX_SAFE_INTEGER ? length : throwTypeError('Invalid array length');

defineNative(Array, 'isArray', 1, $isArray);

defineMethods(Array, {
  from(items, mapper = undefined, thisValue = undefined) {
    requireOptionalCallable(mapper);
    const method = getMethod(items, $iterator);
    const isCustomConstructor = this !== Array && $isConstructor(this);
    let result;
    let count = 0;
    if (method !== undefined) {
      result = isCustomConstructor ? new this() : [];
      // for-of reads `items[Symbol.iterator]` again, which is unobservable only for a data
      // property.
      const isDataProperty = $isObject(items) && $getDataProperty(items, $iterator) === method;
      for (const value of isDataProperty ? items : { [$iterator]: () => $call(method, items) }) {
        $define(result, count, mapper ? $call(mapper, thisValue, value, count) : value);
        count++;
      }
    } else {
      const object = $toObject(items);
      const length = lengthOfArrayLike(object);
      result = isCustomConstructor ? new this(length) : $newArray(length);
      for (; count < length; count++) {
        const value = object[count];
        $define(result, count, mapper ? $call(mapper, thisValue, value, count) : value);
      }
    }
    if (isCustomConstructor) result.length = count;
    return result;
  },
  of(...items) {
    if (this === Array || !$isConstructor(this)) return items;
    const result = new this(items.length);
    for (let i = 0; i < items.length; i++) $define(result, i, items[i]);
    result.length = items.length;
    return result;
  },
});

// Copies `count` elements from `object` at `sourceIndex` to `result` at `targetIndex`, preserving
// holes.
const copyElements = (result, targetIndex, object, sourceIndex, count) => {
  for (let i = 0; i < count; i++)
    if (sourceIndex + i in object) $define(result, targetIndex + i, object[sourceIndex + i]);
};

// Replaces `removedCount` elements of `object` at `start` with `items`. Returns the new length.
const replaceElements = (object, length, start, removedCount, items) => {
  const newLength = requireSafeLength(length - removedCount + items.length);
  if (items.length !== removedCount)
    moveElements(object, start + items.length, start + removedCount, length - start - removedCount);
  for (let i = length; i > newLength; i--) delete object[i - 1];
  for (let i = 0; i < items.length; i++) object[start + i] = items[i];
  object.length = newLength;
  return newLength;
};

// Flattens `object` by `depth` levels into `result` at `start`. Returns the next free index of
// `result`.
const flattenIntoArray = (result, start, object, length, depth, mapper, thisValue) => {
  let targetIndex = start;
  for (let i = 0; i < length; i++) {
    if (!(i in object)) continue;
    const value = mapper ? $call(mapper, thisValue, object[i], i, object) : object[i];
    if (depth > 0 && $isArray(value)) {
      const valueLength = lengthOfArrayLike(value);
      targetIndex = flattenIntoArray(result, targetIndex, value, valueLength, depth - 1);
    } else {
      $define(result, targetIndex++, value);
    }
  }
  return targetIndex;
};

const isSpreadable = (value) => {
  if (!$isObject(value)) return false;
  const spreadable = value[$isConcatSpreadable];
  return spreadable === undefined ? $isArray(value) : !!spreadable;
};

defineMethods(ArrayPrototype, createSharedArrayMethods($toObject, lengthOfArrayLike));

defineMethods(ArrayPrototype, {
  concat(...items) {
    const object = $toObject(this);
    const result = $arraySpeciesCreate(object, 0);
    let count = 0;
    for (let i = -1; i < items.length; i++) {
      const item = i < 0 ? object : items[i];
      const shouldSpread = isSpreadable(item);
      const length = shouldSpread ? lengthOfArrayLike(item) : 1;
      requireSafeLength(count + length);
      if (shouldSpread) copyElements(result, count, item, 0, length);
      else $define(result, count, item);
      count += length;
    }
    result.length = count;
    return result;
  },
  fill(value, start, end) {
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    const startIndex = toClampedIndex(start, length, 0);
    for (let i = startIndex, endIndex = toClampedIndex(end, length, length); i < endIndex; i++)
      object[i] = value;
    return object;
  },
  filter(predicate, thisValue = undefined) {
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    requireCallable(predicate);
    const result = $arraySpeciesCreate(object, 0);
    for (let i = 0, count = 0; i < length; i++) {
      if (!(i in object)) continue;
      const value = object[i];
      if ($call(predicate, thisValue, value, i, object)) $define(result, count++, value);
    }
    return result;
  },
  flat(depth = 1) {
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    const maxDepth = $toInteger(depth);
    const result = $arraySpeciesCreate(object, 0);
    flattenIntoArray(result, 0, object, length, maxDepth);
    return result;
  },
  flatMap(mapper, thisValue = undefined) {
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    requireCallable(mapper);
    const result = $arraySpeciesCreate(object, 0);
    flattenIntoArray(result, 0, object, length, 1, mapper, thisValue);
    return result;
  },
  map(mapper, thisValue = undefined) {
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    requireCallable(mapper);
    const result = $arraySpeciesCreate(object, length);
    for (let i = 0; i < length; i++)
      if (i in object) $define(result, i, $call(mapper, thisValue, object[i], i, object));
    return result;
  },
  pop() {
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    const last = length > 0 ? object[length - 1] : undefined;
    replaceElements(object, length, length && length - 1, length && 1, []);
    return last;
  },
  push(...items) {
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    return replaceElements(object, length, length, 0, items);
  },
  shift() {
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    const first = length > 0 ? object[0] : undefined;
    replaceElements(object, length, 0, length && 1, []);
    return first;
  },
  slice(start, end) {
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    const startIndex = toClampedIndex(start, length, 0);
    const endIndex = toClampedIndex(end, length, length);
    const count = endIndex > startIndex ? endIndex - startIndex : 0;
    const result = $arraySpeciesCreate(object, count);
    copyElements(result, 0, object, startIndex, count);
    result.length = count;
    return result;
  },
  sort(comparator) {
    requireOptionalCallable(comparator);
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    const list = [];
    let presentCount = 0;
    for (let i = 0; i < length; i++) {
      if (!(i in object)) continue;
      const value = object[i];
      presentCount++;
      if (value !== undefined) $push(list, value);
    }
    const sorted = comparator === undefined ? sortListAsStrings(list) : sortList(list, comparator);
    let i = 0;
    for (; i < sorted.length; i++) object[i] = sorted[i];
    for (; i < presentCount; i++) object[i] = undefined;
    for (; i < length; i++) delete object[i];
    return object;
  },
  splice(position, deleteCount, ...items) {
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    const start = toClampedIndex(position, length, 0);
    const requestedCount = arguments.length === 1 ? length : toLength(deleteCount);
    const removedCount = requestedCount < length - start ? requestedCount : length - start;
    requireSafeLength(length - removedCount + items.length);
    const result = $arraySpeciesCreate(object, removedCount);
    copyElements(result, 0, object, start, removedCount);
    result.length = removedCount;
    replaceElements(object, length, start, removedCount, items);
    return result;
  },
  toString() {
    const object = $toObject(this);
    const join = object.join;
    return $call(typeof join === 'function' ? join : objectToString, object);
  },
  unshift(...items) {
    const object = $toObject(this);
    return replaceElements(object, lengthOfArrayLike(object), 0, 0, items);
  },
});

{
  const defineFastPath = (name, length, native) =>
    defineNative(ArrayPrototype, name, length, native, ArrayPrototype[name]);
  defineFastPath('concat', 1, $arrayConcat);
  defineFastPath('fill', 1, $arrayFill);
  defineFastPath('includes', 1, $arrayIncludes);
  defineFastPath('indexOf', 1, $arrayIndexOf);
  defineFastPath('join', 1, $arrayJoin);
  defineFastPath('lastIndexOf', 1, $arrayLastIndexOf);
  defineFastPath('pop', 0, $arrayPop);
  defineFastPath('push', 1, $arrayPush);
  defineFastPath('reverse', 0, $arrayReverse);
  defineFastPath('shift', 0, $arrayShift);
  defineFastPath('slice', 2, $arraySlice);
  defineFastPath('splice', 2, $arraySplice);
  defineFastPath('unshift', 1, $arrayUnshift);
}

const arraySort = ArrayPrototype.sort;
const arrayValues = ArrayPrototype.values;
$defineValue(ArrayPrototype, $iterator, arrayValues, METHOD);

{
  const unscopables = {
    at: true,
    copyWithin: true,
    entries: true,
    fill: true,
    find: true,
    findIndex: true,
    findLast: true,
    findLastIndex: true,
    flat: true,
    flatMap: true,
    includes: true,
    keys: true,
    toReversed: true,
    toSorted: true,
    toSpliced: true,
    values: true,
  };
  $setPrototype(unscopables, null);
  $defineValue(ArrayPrototype, $unscopables, unscopables, CONFIGURABLE);
}
