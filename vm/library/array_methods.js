// The iterators and methods that arrays and typed arrays share.

const lengthOfArrayLike = $lengthOfArrayLike;
$setFallback(lengthOfArrayLike, (object) => toLength(object.length));

const YIELD_KEYS = 0;
const YIELD_VALUES = 1;
const YIELD_ENTRIES = 2;

const ArrayIteratorPrototype = defineIterator('Array Iterator', $arrayStep);
$setFallback($arrayStep, (iterator) => {
  const object = iterator.$array;
  if (object === undefined) throwTypeError(`${$describeValue(iterator)} is not an Array Iterator`);
  if (object === null) return $hole;
  const index = iterator.$index;
  if (index >= ($isTypedArray(object) ? $typedRequireLength(object) : lengthOfArrayLike(object))) {
    iterator.$array = null;
    return $hole;
  }
  iterator.$index = index + 1;
  const iterationKind = iterator.$iterationKind;
  if (iterationKind === YIELD_KEYS) return index;
  return iterationKind === YIELD_VALUES ? object[index] : [index, object[index]];
});
const arrayIteratorNext = ArrayIteratorPrototype.next;

const newArrayIterator = (object, iterationKind) => {
  const iterator = $newObject(ArrayIteratorPrototype);
  iterator.$array = object;
  iterator.$index = 0;
  iterator.$iterationKind = iterationKind;
  return iterator;
};

// Copies `count` elements of `object` from `sourceIndex` to `targetIndex`, preserving holes. The
// ranges may overlap.
const moveElements = (object, targetIndex, sourceIndex, count) => {
  const step = sourceIndex < targetIndex ? -1 : 1;
  for (let i = step < 0 ? count - 1 : 0; i >= 0 && i < count; i += step) {
    if (sourceIndex + i in object) object[targetIndex + i] = object[sourceIndex + i];
    else delete object[targetIndex + i];
  }
};

const activeJoins = $newCollection(ObjectPrototype, $CLASS_SET);

// Joins the elements of `object` with `separator`. As in other engines, a circular reference gives
// the empty string.
const joinElements = (object, length, separator, isLocalized) => {
  if ($call($setHas, activeJoins, object)) return '';
  $call($setAdd, activeJoins, object);
  try {
    let text = '';
    for (let i = 0; i < length; i++) {
      if (i > 0) text += separator;
      const value = object[i];
      if (value !== undefined && value !== null)
        text += `${isLocalized ? value.toLocaleString() : value}`;
    }
    return text;
  } finally {
    $call($setDelete, activeJoins, object);
  }
};

// Returns the first element of `object` that satisfies `predicate`, or its index if `returnsIndex`.
// `step` is 1 to search forwards and -1 to search backwards.
const findElement = (object, length, step, predicate, thisValue, returnsIndex) => {
  requireCallable(predicate);
  for (let i = step > 0 ? 0 : length - 1, end = step > 0 ? length : -1; i !== end; i += step) {
    const value = object[i];
    if ($call(predicate, thisValue, value, i, object)) return returnsIndex ? i : value;
  }
  return returnsIndex ? -1 : undefined;
};

const reduceElements = (object, length, step, callback, hasInitialValue, initialValue) => {
  requireCallable(callback);
  const end = step > 0 ? length : -1;
  let i = step > 0 ? 0 : length - 1;
  let accumulator = initialValue;
  if (!hasInitialValue) {
    while (i !== end && !(i in object)) i += step;
    if (i === end) throwTypeError('Reduce of empty array with no initial value');
    accumulator = object[i];
    i += step;
  }
  for (; i !== end; i += step)
    if (i in object) accumulator = callback(accumulator, object[i], i, object);
  return accumulator;
};

// `toReceiver(this)` validates a method's receiver and returns it as an object; `getLength(object)`
// returns its length.
const createSharedArrayMethods = (toReceiver, getLength) => ({
  at(position) {
    const object = toReceiver(this);
    const length = getLength(object);
    const relativeIndex = $toInteger(position);
    const index = relativeIndex < 0 ? relativeIndex + length : relativeIndex;
    return index >= 0 && index < length ? object[index] : undefined;
  },
  copyWithin(target, start, end = undefined) {
    const object = toReceiver(this);
    const length = getLength(object);
    const targetIndex = toClampedIndex(target, length, 0);
    const sourceIndex = toClampedIndex(start, length, 0);
    const count = toClampedIndex(end, length, length) - sourceIndex;
    moveElements(
      object,
      targetIndex,
      sourceIndex,
      count < length - targetIndex ? count : length - targetIndex,
    );
    return object;
  },
  entries() {
    return newArrayIterator(toReceiver(this), YIELD_ENTRIES);
  },
  every(predicate, thisValue = undefined) {
    const object = toReceiver(this);
    const length = getLength(object);
    requireCallable(predicate);
    for (let i = 0; i < length; i++)
      if (i in object && !$call(predicate, thisValue, object[i], i, object)) return false;
    return true;
  },
  find(predicate, thisValue = undefined) {
    return findElement(toReceiver(this), getLength(this), 1, predicate, thisValue, false);
  },
  findIndex(predicate, thisValue = undefined) {
    return findElement(toReceiver(this), getLength(this), 1, predicate, thisValue, true);
  },
  findLast(predicate, thisValue = undefined) {
    return findElement(toReceiver(this), getLength(this), -1, predicate, thisValue, false);
  },
  findLastIndex(predicate, thisValue = undefined) {
    return findElement(toReceiver(this), getLength(this), -1, predicate, thisValue, true);
  },
  forEach(callback, thisValue = undefined) {
    const object = toReceiver(this);
    const length = getLength(object);
    requireCallable(callback);
    for (let i = 0; i < length; i++)
      if (i in object) $call(callback, thisValue, object[i], i, object);
  },
  includes(searchValue, start = undefined) {
    const object = toReceiver(this);
    const length = getLength(object);
    for (let i = length && toClampedIndex(start, length, 0); i < length; i++) {
      const value = object[i];
      if (value === searchValue || (value !== value && searchValue !== searchValue)) return true;
    }
    return false;
  },
  indexOf(searchValue, start = undefined) {
    const object = toReceiver(this);
    const length = getLength(object);
    for (let i = length && toClampedIndex(start, length, 0); i < length; i++)
      if (i in object && object[i] === searchValue) return i;
    return -1;
  },
  join(separator) {
    const object = toReceiver(this);
    const length = getLength(object);
    return joinElements(object, length, separator === undefined ? ',' : `${separator}`, false);
  },
  keys() {
    return newArrayIterator(toReceiver(this), YIELD_KEYS);
  },
  lastIndexOf(searchValue, start = undefined) {
    const object = toReceiver(this);
    const length = getLength(object);
    const startIndex = length > 0 && arguments.length > 1 ? $toInteger(start) : length;
    for (
      let i = startIndex < 0 ? length + startIndex : startIndex < length ? startIndex : length - 1;
      i >= 0;
      i--
    )
      if (i in object && object[i] === searchValue) return i;
    return -1;
  },
  reduce(callback, initialValue = undefined) {
    return reduceElements(
      toReceiver(this),
      getLength(this),
      1,
      callback,
      arguments.length > 1,
      initialValue,
    );
  },
  reduceRight(callback, initialValue = undefined) {
    return reduceElements(
      toReceiver(this),
      getLength(this),
      -1,
      callback,
      arguments.length > 1,
      initialValue,
    );
  },
  reverse() {
    const object = toReceiver(this);
    for (
      let lowIndex = 0, highIndex = getLength(object) - 1;
      lowIndex < highIndex;
      lowIndex++, highIndex--
    ) {
      const hasLow = lowIndex in object;
      const lowValue = hasLow ? object[lowIndex] : undefined;
      const hasHigh = highIndex in object;
      if (hasHigh) object[lowIndex] = object[highIndex];
      else if (hasLow) delete object[lowIndex];
      if (hasLow) object[highIndex] = lowValue;
      else if (hasHigh) delete object[highIndex];
    }
    return object;
  },
  some(predicate, thisValue = undefined) {
    const object = toReceiver(this);
    const length = getLength(object);
    requireCallable(predicate);
    for (let i = 0; i < length; i++)
      if (i in object && $call(predicate, thisValue, object[i], i, object)) return true;
    return false;
  },
  toLocaleString() {
    return joinElements(toReceiver(this), getLength(this), ',', true);
  },
  values() {
    return newArrayIterator(toReceiver(this), YIELD_VALUES);
  },
});
