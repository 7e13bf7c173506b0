// ArrayBuffer and DataView.

const ArrayBufferPrototype = {};
const ELEMENT_UINT8 = 1;

const toIndex = (value) => {
  const index = $toInteger(value);
  if (index < 0 || index > MAX_SAFE_INTEGER) throwRangeError(`Invalid length or offset: ${index}`);
  return index;
};

// Returns an internal Uint8 view of `length` bytes of `buffer`, from byte offset `start`.
const createByteView = (buffer, start, length) =>
  $typedNew(ArrayBufferPrototype, ELEMENT_UINT8, buffer, start, length);

// The buffer is resizable unless `maxLength` is undefined.
const newBuffer = (prototype, length, maxLength) => {
  const buffer = $bufferNew(prototype, length, maxLength);
  if (maxLength !== undefined) buffer.$maxLength = maxLength;
  return buffer;
};

// Copies up to `count` bytes of `source`, from byte offset `start`, to the start of `target`.
const copyBytes = (target, source, start, count) => {
  count = $mathMin(count, $bufferRequireLength(source) - start);
  if (count > 0)
    $typedCopy(createByteView(target, 0, count), 0, createByteView(source, start, count), 0, count);
  return target;
};

const checkMaxLength = (length, maxLength) => {
  if (length > maxLength) throwRangeError(`Length ${length} exceeds maxByteLength ${maxLength}`);
};

const copyBuffer = (buffer, length, maxLength) =>
  copyBytes(newBuffer(ArrayBufferPrototype, length, maxLength), buffer, 0, length);

const transferBuffer = (buffer, newLength, maxLength) => {
  const oldLength = $bufferGetLength(buffer);
  const length = newLength === undefined ? oldLength : toIndex(newLength);
  $bufferRequireLength(buffer);
  checkMaxLength(length, maxLength);
  const copy = copyBuffer(buffer, length, maxLength);
  $bufferDetach(buffer);
  return copy;
};

function ArrayBuffer(length, options = undefined) {
  requireNew(new.target, 'ArrayBuffer');
  const size = toIndex(length);
  if (!$isObject(options))
    return $bufferNew(resolvePrototype(new.target, ArrayBufferPrototype), size);
  let maxLength = options.maxByteLength;
  if (maxLength !== undefined) maxLength = toIndex(maxLength);
  checkMaxLength(size, maxLength);
  return newBuffer(resolvePrototype(new.target, ArrayBufferPrototype), size, maxLength);
}
defineConstructor(ArrayBuffer, ArrayBufferPrototype);
defineSpecies(ArrayBuffer);
defineTag(ArrayBufferPrototype, 'ArrayBuffer');

defineMethods(ArrayBuffer, {
  isView: (value) => $isTypedArray(value) || $getClass(value) === $CLASS_DATA_VIEW,
});

defineMethods(ArrayBufferPrototype, {
  get byteLength() {
    return $bufferGetLength(this);
  },
  get detached() {
    return $bufferIsDetached(this);
  },
  get maxByteLength() {
    return $bufferIsDetached(this) ? 0 : (this.$maxLength ?? $bufferGetLength(this));
  },
  get resizable() {
    $bufferGetLength(this);
    return this.$maxLength !== undefined;
  },
  resize(newLength) {
    const maxLength = this?.$maxLength;
    if (maxLength === undefined)
      throwTypeError(`${$describeValue(this)} is not a resizable ArrayBuffer`);
    const length = toIndex(newLength);
    $bufferRequireLength(this);
    checkMaxLength(length, maxLength);
    $bufferResize(this, length, maxLength);
  },
  slice(start, end) {
    const length = $bufferRequireLength(this);
    const startIndex = toClampedIndex(start, length, 0);
    const count = $mathMax(toClampedIndex(end, length, length) - startIndex, 0);
    const copy = new (getSpeciesConstructor(this, ArrayBuffer))(count);
    if ($bufferRequireLength(copy) < count || copy === this) {
      throwTypeError('The species did not make a new ArrayBuffer that is large enough');
    }
    return copyBytes(copy, this, startIndex, count);
  },
  transfer(newLength = undefined) {
    return transferBuffer(this, newLength, this?.$maxLength);
  },
  transferToFixedLength(newLength = undefined) {
    return transferBuffer(this, newLength, undefined);
  },
});

const DataViewPrototype = {};

const checkViewBounds = (start, length, bufferLength) => {
  if (start + (length ?? 0) > bufferLength) throwRangeError('The view lies outside its buffer');
};

function DataView(buffer, offset = undefined, length = undefined) {
  requireNew(new.target, 'DataView');
  $bufferGetLength(buffer);
  const start = toIndex(offset);
  const size = $bufferRequireLength(buffer);
  checkViewBounds(start, 0, size);
  let count = length === undefined ? undefined : toIndex(length);
  checkViewBounds(start, count, size);
  // A getter may resize or detach the buffer.
  const prototype = resolvePrototype(new.target, DataViewPrototype);
  checkViewBounds(start, count, $bufferRequireLength(buffer));
  if (buffer.$maxLength === undefined) count ??= size - start;
  return $newObjectWithClass(prototype, $CLASS_DATA_VIEW, createByteView(buffer, start, count));
}
defineConstructor(DataView, DataViewPrototype);
defineTag(DataViewPrototype, 'DataView');

const getByteView = (view) =>
  $getClass(view) === $CLASS_DATA_VIEW
    ? view.$value
    : throwTypeError(`${$describeValue(view)} is not a DataView`);

defineMethods(DataViewPrototype, {
  get buffer() {
    return $typedGetBuffer(getByteView(this));
  },
  get byteLength() {
    return $typedRequireLength(getByteView(this));
  },
  get byteOffset() {
    return $typedGetStart(requireTypedArray(getByteView(this)));
  },
});

defineNative(DataViewPrototype, 'getInt8', 1, $viewGetInt8);
defineNative(DataViewPrototype, 'setInt8', 2, $viewSetInt8);
defineNative(DataViewPrototype, 'getUint8', 1, $viewGetUint8);
defineNative(DataViewPrototype, 'setUint8', 2, $viewSetUint8);
defineNative(DataViewPrototype, 'getInt16', 1, $viewGetInt16);
defineNative(DataViewPrototype, 'setInt16', 2, $viewSetInt16);
defineNative(DataViewPrototype, 'getUint16', 1, $viewGetUint16);
defineNative(DataViewPrototype, 'setUint16', 2, $viewSetUint16);
defineNative(DataViewPrototype, 'getInt32', 1, $viewGetInt32);
defineNative(DataViewPrototype, 'setInt32', 2, $viewSetInt32);
defineNative(DataViewPrototype, 'getUint32', 1, $viewGetUint32);
defineNative(DataViewPrototype, 'setUint32', 2, $viewSetUint32);
defineNative(DataViewPrototype, 'getBigInt64', 1, $viewGetBigInt64);
defineNative(DataViewPrototype, 'setBigInt64', 2, $viewSetBigInt64);
defineNative(DataViewPrototype, 'getBigUint64', 1, $viewGetBigUint64);
defineNative(DataViewPrototype, 'setBigUint64', 2, $viewSetBigUint64);
defineNative(DataViewPrototype, 'getFloat16', 1, $viewGetFloat16);
defineNative(DataViewPrototype, 'setFloat16', 2, $viewSetFloat16);
defineNative(DataViewPrototype, 'getFloat32', 1, $viewGetFloat32);
defineNative(DataViewPrototype, 'setFloat32', 2, $viewSetFloat32);
defineNative(DataViewPrototype, 'getFloat64', 1, $viewGetFloat64);
defineNative(DataViewPrototype, 'setFloat64', 2, $viewSetFloat64);
