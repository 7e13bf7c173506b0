// TypedArray and its subclasses, one for each element type.

const TypedArrayPrototype = {};

// Indexed by ElementType (vm/runtime/typed_array.h).
const ELEMENT_NAMES = [
  'Int8',
  'Uint8',
  'Uint8Clamped',
  'Int16',
  'Uint16',
  'Int32',
  'Uint32',
  'Float32',
  'Float64',
  'Float16',
  'BigInt64',
  'BigUint64',
];
const ELEMENT_SIZES = [1, 1, 1, 2, 2, 4, 4, 4, 8, 2, 8, 8];
const typedArrayConstructors = [];

function TypedArray() {
  return throwTypeError('TypedArray is abstract');
}
linkConstructor(TypedArray, TypedArrayPrototype);
defineSpecies(TypedArray);

// Throws a TypeError unless `value` is a typed array that lies within its buffer.
const requireTypedArray = (value) => {
  $typedRequireLength(value);
  return value;
};

const newTypedArray = (prototype, type, length) => {
  const buffer = $bufferNew(ArrayBufferPrototype, length * ELEMENT_SIZES[type]);
  return $typedNew(prototype, type, buffer, 0, length);
};

const createBufferView = (prototype, type, buffer, offset, length) => {
  const elementSize = ELEMENT_SIZES[type];
  const start = toIndex(offset);
  if (start % elementSize !== 0) throwRangeError(`The offset is not a multiple of ${elementSize}`);
  let count = length === undefined ? undefined : toIndex(length);
  const capacity = ($bufferRequireLength(buffer) - start) / elementSize;
  if (buffer.$maxLength === undefined) count ??= capacity;
  if (capacity < 0 || (count !== undefined && (count > capacity || !$isInteger(count)))) {
    throwRangeError('The typed array does not fit its buffer');
  }
  return $typedNew(prototype, type, buffer, start, count);
};

const storeElements = (target, index, source, count) => {
  for (let i = $typedCopyNumbers(target, index, source, count); i < count; i++) {
    target[index + i] = source[i];
  }
  return target;
};

// Returns a list of the values that `source` yields, or `source` as an object if it is not
// iterable.
const collectElements = (source) => {
  const method = getMethod(source, $iterator);
  if (method === undefined) return $toObject(source);
  const record = getIteratorFromMethod(source, method);
  if (method === arrayValues && record.$next === arrayIteratorNext && $isDenseNumbers(source)) {
    return $listCopy(source);
  }
  return drainIterator(record);
};

const copyToTypedArray = (prototype, type, source) => {
  if ($isTypedArray(source)) {
    const copy = newTypedArray(prototype, type, $typedRequireLength(source));
    $typedCopy(copy, 0, source, 0, $typedGetLength(source));
    return copy;
  }
  const elements = collectElements(source);
  const length = lengthOfArrayLike(elements);
  return storeElements(newTypedArray(prototype, type, length), 0, elements, length);
};

const copyTypedArray = (array) => {
  const type = $typedGetType(array);
  return copyToTypedArray(typedArrayConstructors[type].prototype, type, array);
};

const constructTypedArray = (Constructor, length) => {
  const array = new Constructor(length);
  if ($typedRequireLength(array) < length) throwTypeError('The new typed array is too short');
  return array;
};

const getTypedArraySpecies = (array) =>
  getSpeciesConstructor(array, typedArrayConstructors[$typedGetType(array)]);

defineMethods(TypedArray, {
  from(source, mapper = undefined, thisValue = undefined) {
    requireConstructor(this);
    requireOptionalCallable(mapper);
    const elements = collectElements(source);
    const length = lengthOfArrayLike(elements);
    const array = constructTypedArray(this, length);
    if (mapper === undefined) return storeElements(array, 0, elements, length);
    for (let i = 0; i < length; i++) array[i] = $call(mapper, thisValue, elements[i], i);
    return array;
  },
  of(...items) {
    return storeElements(constructTypedArray(this, items.length), 0, items, items.length);
  },
});

defineMethods(TypedArrayPrototype, createSharedArrayMethods(requireTypedArray, $typedGetLength));
defineNative(TypedArrayPrototype, 'fill', 1, $typedFill, function (value, start, end) {
  const length = $typedGetLength(this);
  const element = $typedConvertElement(this, value);
  const startIndex = toClampedIndex(start, length, 0);
  return $call($typedFill, this, element, startIndex, toClampedIndex(end, length, length));
});
defineNative(TypedArrayPrototype, 'includes', 1, $typedIncludes, TypedArrayPrototype.includes);
defineNative(TypedArrayPrototype, 'indexOf', 1, $typedIndexOf, TypedArrayPrototype.indexOf);
defineNative(
  TypedArrayPrototype,
  'lastIndexOf',
  1,
  $typedLastIndexOf,
  TypedArrayPrototype.lastIndexOf,
);
defineNative(TypedArrayPrototype, 'reverse', 0, $typedReverse);
defineNative(TypedArrayPrototype, 'sort', 1, $typedSort, function (comparator) {
  requireCallable(comparator);
  const list = $typedToList(requireTypedArray(this));
  return storeElements(this, 0, sortList(list, comparator), list.length);
});

const reduceTypedArray = (array, step, callback, hasInitialValue, accumulator) => {
  const length = $typedRequireLength(array);
  requireCallable(callback);
  let i = step > 0 ? 0 : length - 1;
  if (!hasInitialValue) {
    if (length === 0) throwTypeError('Reduce of empty array with no initial value');
    accumulator = array[i];
    i += step;
  }
  for (const end = step > 0 ? length : -1; i !== end; i += step)
    accumulator = callback(accumulator, array[i], i, array);
  return accumulator;
};

// Unlike an array's methods, these do not skip a missing index, which a shrinking buffer can leave.
defineMethods(TypedArrayPrototype, {
  every(predicate, thisValue = undefined) {
    const length = $typedRequireLength(this);
    requireCallable(predicate);
    for (let i = 0; i < length; i++)
      if (!$call(predicate, thisValue, this[i], i, this)) return false;
    return true;
  },
  forEach(callback, thisValue = undefined) {
    const length = $typedRequireLength(this);
    requireCallable(callback);
    for (let i = 0; i < length; i++) $call(callback, thisValue, this[i], i, this);
  },
  reduce(callback, initialValue = undefined) {
    return reduceTypedArray(this, 1, callback, arguments.length > 1, initialValue);
  },
  reduceRight(callback, initialValue = undefined) {
    return reduceTypedArray(this, -1, callback, arguments.length > 1, initialValue);
  },
  some(predicate, thisValue = undefined) {
    return findElement(this, $typedRequireLength(this), 1, predicate, thisValue, true) >= 0;
  },
});

defineMethods(TypedArrayPrototype, {
  get buffer() {
    return $typedGetBuffer(this);
  },
  get byteLength() {
    return $typedGetLength(this) * ELEMENT_SIZES[$typedGetType(this)];
  },
  get byteOffset() {
    return $typedIsOutOfBounds(this) ? 0 : $typedGetStart(this);
  },
  get length() {
    return $typedGetLength(this);
  },
  get [$toStringTag]() {
    return $isTypedArray(this) ? `${ELEMENT_NAMES[$typedGetType(this)]}Array` : undefined;
  },
  copyWithin(target, start, end = undefined) {
    const length = $typedRequireLength(this);
    const targetIndex = toClampedIndex(target, length, 0);
    const sourceIndex = toClampedIndex(start, length, 0);
    let count = $mathMin(toClampedIndex(end, length, length) - sourceIndex, length - targetIndex);
    // The conversions may have shrunk the buffer.
    if (count > 0)
      count = $mathMin(count, $typedRequireLength(this) - $mathMax(sourceIndex, targetIndex));
    if (count > 0) $typedCopy(this, targetIndex, this, sourceIndex, count);
    return this;
  },
  filter(predicate, thisValue = undefined) {
    const length = $typedRequireLength(this);
    requireCallable(predicate);
    const selected = [];
    for (let i = 0; i < length; i++) {
      const value = this[i];
      if ($call(predicate, thisValue, value, i, this)) $push(selected, value);
    }
    return storeElements(
      constructTypedArray(getTypedArraySpecies(this), selected.length),
      0,
      selected,
      selected.length,
    );
  },
  join(separator) {
    const length = $typedRequireLength(this);
    const separatorText = separator === undefined ? ',' : `${separator}`;
    if ($typedGetLength(this) !== length) return joinElements(this, length, separatorText, false);
    return $call($arrayJoin, $typedToList(this), separatorText);
  },
  map(mapper, thisValue = undefined) {
    const length = $typedRequireLength(this);
    requireCallable(mapper);
    const array = constructTypedArray(getTypedArraySpecies(this), length);
    for (let i = 0; i < length; i++) array[i] = $call(mapper, thisValue, this[i], i, this);
    return array;
  },
  set(source, offset = undefined) {
    $typedGetType(this);
    const index = $toInteger(offset);
    if (index < 0) throwRangeError('The offset is negative');
    const length = $typedRequireLength(this);
    const isTypedSource = $isTypedArray(source);
    const elements = isTypedSource ? source : $toObject(source);
    const count = isTypedSource ? $typedRequireLength(source) : lengthOfArrayLike(elements);
    if (index + count > length) throwRangeError('The source is too long');
    if (isTypedSource) $typedCopy(this, index, source, 0, count);
    else storeElements(this, index, elements, count);
  },
  slice(start, end) {
    const length = $typedRequireLength(this);
    const startIndex = toClampedIndex(start, length, 0);
    let count = $mathMax(toClampedIndex(end, length, length) - startIndex, 0);
    const array = constructTypedArray(getTypedArraySpecies(this), count);
    if (count > 0) count = $mathMin(count, $typedRequireLength(this) - startIndex);
    if (count > 0 && $typedGetBuffer(array) !== $typedGetBuffer(this))
      $typedCopy(array, 0, this, startIndex, count);
    else for (let i = 0; i < count; i++) array[i] = this[startIndex + i];
    return array;
  },
  subarray(start, end) {
    const length = $typedGetLength(this);
    const startIndex = toClampedIndex(start, length, 0);
    const count = $mathMax(toClampedIndex(end, length, length) - startIndex, 0);
    const offset = $typedGetStart(this) + startIndex * ELEMENT_SIZES[$typedGetType(this)];
    const Species = getTypedArraySpecies(this);
    const array =
      end === undefined && $typedTracksBuffer(this)
        ? new Species($typedGetBuffer(this), offset)
        : new Species($typedGetBuffer(this), offset, count);
    $typedRequireLength(array);
    return array;
  },
  toString: ArrayPrototype.toString,
  [$iterator]: TypedArrayPrototype.values,
});

for (let type = 0; type < ELEMENT_NAMES.length; type++) {
  const name = `${ELEMENT_NAMES[type]}Array`;
  const defaultPrototype = $newObject(TypedArrayPrototype);
  const constructor = function (source, offset, length) {
    requireNew(new.target, name);
    const count = $isObject(source) ? undefined : toIndex(source);
    const prototype = resolvePrototype(new.target, defaultPrototype);
    if (count !== undefined) return newTypedArray(prototype, type, count);
    if ($getClass(source) !== $CLASS_ARRAY_BUFFER) return copyToTypedArray(prototype, type, source);
    return createBufferView(prototype, type, source, offset, length);
  };
  $defineValue(constructor, 'name', name, CONFIGURABLE);
  $setPrototype(constructor, TypedArray);
  defineConstructor(constructor, defaultPrototype);
  $defineValue(constructor, 'BYTES_PER_ELEMENT', ELEMENT_SIZES[type], 0);
  $defineValue(defaultPrototype, 'BYTES_PER_ELEMENT', ELEMENT_SIZES[type], 0);
  $push(typedArrayConstructors, constructor);
}
