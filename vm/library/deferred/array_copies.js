// The methods of arrays and typed arrays that return a changed copy, and Array.fromAsync.

// Returns `result`, after defining `count` elements from `targetIndex` as those of `object` from
// `sourceIndex`. A hole becomes undefined.
const copyValues = (result, targetIndex, object, sourceIndex, count) => {
  for (let i = 0; i < count; i++) $define(result, targetIndex + i, object[sourceIndex + i]);
  return result;
};

// Returns an array of the elements of `object`, with `items` replacing `removedCount` at `start`.
const copyWithReplacement = (object, length, start, removedCount, items) => {
  const result = $newArray(requireSafeLength(length - removedCount + items.length));
  const end = start + removedCount;
  copyValues(result, 0, object, 0, start);
  copyValues(result, start, items, 0, items.length);
  return copyValues(result, start + items.length, object, end, length - end);
};

const resolveIndex = (relativeIndex, length) =>
  relativeIndex >= -length && relativeIndex < length
    ? relativeIndex + (relativeIndex < 0 ? length : 0)
    : throwRangeError(`Invalid index: ${relativeIndex}`);

const arrayCopyMethods = {
  toReversed() {
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    const result = $newArray(length);
    for (let i = 0; i < length; i++) $define(result, i, object[length - 1 - i]);
    return result;
  },
  toSorted(comparator) {
    requireOptionalCallable(comparator);
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    return $call(arraySort, copyValues($newArray(length), 0, object, 0, length), comparator);
  },
  toSpliced(position, deleteCount, ...items) {
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    const start = toClampedIndex(position, length, 0);
    const requestedCount = arguments.length === 1 ? length : toLength(deleteCount);
    const removedCount = $mathMin(requestedCount, length - start);
    return copyWithReplacement(object, length, start, removedCount, items);
  },
  with(position, value) {
    const object = $toObject(this);
    const length = lengthOfArrayLike(object);
    const index = resolveIndex($toInteger(position), length);
    return copyWithReplacement(object, length, index, 1, [value]);
  },
};

const typedArrayCopyMethods = {
  toReversed() {
    return $call($typedReverse, copyTypedArray(this));
  },
  toSorted(comparator) {
    requireOptionalCallable(comparator);
    return $call($typedSort, copyTypedArray(this), comparator);
  },
  with(position, value) {
    const length = $typedRequireLength(this);
    const relativeIndex = $toInteger(position);
    const index = relativeIndex < 0 ? relativeIndex + length : relativeIndex;
    const element = $typedConvertElement(this, value);
    // The conversions may have resized or detached the buffer.
    const currentLength = $typedGetLength(this);
    if (index < 0 || index >= currentLength) throwRangeError(`Invalid index: ${relativeIndex}`);
    const type = $typedGetType(this);
    const copy = newTypedArray(typedArrayConstructors[type].prototype, type, length);
    $typedCopy(copy, 0, this, 0, $mathMin(length, currentLength));
    for (let i = currentLength; i < length; i++) copy[i] = undefined;
    copy[index] = element;
    return copy;
  },
};

const collectAsync = async (constructor, items, mapper, thisValue) => {
  requireOptionalCallable(mapper);
  const asyncMethod = getMethod(items, $asyncIterator);
  const method = asyncMethod ?? getMethod(items, $iterator);
  const isConstructor = $isConstructor(constructor);
  let result;
  let count = 0;
  if (method !== undefined) {
    result = isConstructor ? new constructor() : [];
    const iterable = $newObject(null);
    iterable[asyncMethod ? $asyncIterator : $iterator] = () => $call(method, items);
    for await (const value of iterable) {
      $define(result, count, mapper ? await $call(mapper, thisValue, value, count) : value);
      count++;
    }
  } else {
    const object = $toObject(items);
    const length = lengthOfArrayLike(object);
    result = isConstructor ? new constructor(length) : $newArray(length);
    for (; count < length; count++) {
      const value = await object[count];
      $define(result, count, mapper ? await $call(mapper, thisValue, value, count) : value);
    }
  }
  result.length = count;
  return result;
};

const arrayStatics = {
  fromAsync(items, mapper = undefined, thisValue = undefined) {
    return collectAsync(this, items, mapper, thisValue);
  },
};
