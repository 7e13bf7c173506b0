// structuredClone. Only an ArrayBuffer can be transferred.

const throwCloneError = (value) =>
  throwNamedError('DataCloneError', `${$describeValue(value)} could not be cloned`);

const cloneError = (error) => {
  const name = error.name;
  let prototype = ErrorPrototype;
  for (let i = 0; i < errorPrototypes.length; i++)
    if (errorPrototypes[i].name === name) prototype = errorPrototypes[i];
  const message = $getOwnAttributes(error, 'message') < 0 ? undefined : error.message;
  const copy = newError(prototype, message);
  copy.stack = error.stack;
  return copy;
};

// Returns a copy of `object` without its properties and entries.
const cloneInternalState = (object, copies) => {
  const objectClass = $getClass(object);
  if (typeof object === 'function' || isProxy(object) || isPromise(object)) throwCloneError(object);
  if ($isArray(object)) return $newArray(object.length);
  if ($isTypedArray(object)) {
    if ($typedIsOutOfBounds(object)) throwCloneError(object);
    const type = $typedGetType(object);
    const buffer = cloneValue($typedGetBuffer(object), copies);
    const { prototype } = typedArrayConstructors[type];
    const length = $typedTracksBuffer(object) ? undefined : $typedGetLength(object);
    return $typedNew(prototype, type, buffer, $typedGetStart(object), length);
  }
  switch (objectClass) {
    case -1:
    case $CLASS_PLAIN:
      return hasInPrototypeChain(object, IteratorPrototype) ? throwCloneError(object) : {};
    case $CLASS_BIGINT:
    case $CLASS_BOOLEAN:
    case $CLASS_NUMBER:
    case $CLASS_STRING:
      return $toObject(object.$value);
    case $CLASS_DATE:
      return $newObjectWithClass(DatePrototype, objectClass, object.$value);
    case $CLASS_REGEXP:
      return new RegExp(object);
    case $CLASS_ERROR:
      return cloneError(object);
    case $CLASS_MAP:
    case $CLASS_SET:
      return $newCollection(objectClass === $CLASS_MAP ? MapPrototype : SetPrototype, objectClass);
    case $CLASS_ARRAY_BUFFER:
      if ($bufferIsDetached(object)) throwCloneError(object);
      return copyBuffer(object, $bufferGetLength(object), object.$maxLength);
    case $CLASS_DATA_VIEW:
      return $newObjectWithClass(DataViewPrototype, objectClass, cloneValue(object.$value, copies));
    default:
      return throwCloneError(object);
  }
};

// `copies` maps each object that has been visited to its copy.
const cloneValue = (value, copies) => {
  if (!$isObject(value)) return typeof value === 'symbol' ? throwCloneError(value) : value;
  if ($call($mapHas, copies, value)) return $call($mapGet, copies, value);
  const copy = cloneInternalState(value, copies);
  $call($mapSet, copies, value, copy);
  const copyClass = $getClass(copy);
  if (copyClass === $CLASS_MAP) {
    $call(mapForEach, value, (item, key) =>
      $call($mapSet, copy, cloneValue(key, copies), cloneValue(item, copies)),
    );
  } else if (copyClass === $CLASS_SET) {
    $call(setForEach, value, (item) => $call($setAdd, copy, cloneValue(item, copies)));
  } else if (copyClass === $CLASS_ERROR) {
    if ($getOwnAttributes(value, 'cause') >= 0)
      $defineValue(copy, 'cause', cloneValue(value.cause, copies), METHOD);
  } else if (copyClass === $CLASS_PLAIN || $isArray(copy)) {
    const keys = $objectKeys(value);
    for (let i = 0; i < keys.length; i++)
      if ($getOwnAttributes(value, keys[i]) >= 0)
        $define(copy, keys[i], cloneValue(value[keys[i]], copies));
  }
  return copy;
};

const cloneWithTransferList = (value, transferList) => {
  const buffers = transferList?.[$iterator] === undefined ? [] : [...transferList];
  for (let i = 0; i < buffers.length; i++) {
    const buffer = buffers[i];
    const isTransferable = $getClass(buffer) === $CLASS_ARRAY_BUFFER && !$bufferIsDetached(buffer);
    if (!isTransferable || findListIndex(buffers, buffer) < i)
      throwNamedError('DataCloneError', `${$describeValue(buffer)} could not be transferred`);
  }
  const copy = cloneValue(value, $newCollection(MapPrototype, $CLASS_MAP));
  for (let i = 0; i < buffers.length; i++) $bufferDetach(buffers[i]);
  return copy;
};

const cloneFunctions = {
  structuredClone: (value, options = undefined) => cloneWithTransferList(value, options?.transfer),
};
