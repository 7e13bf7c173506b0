// Slow paths that the interpreter calls when an instruction or a native must convert an object
// operand to a primitive.

// Indexed by `Hint` in vm/interpreter/operator.c.
const HINTS = ['default', 'number', 'string', 'number'];
const HINT_NUMERIC = 3;

const convertAndApplyOperator = (operation, hint, left, right) => {
  left = toPrimitive(left, HINTS[hint]);
  // If `left` is a symbol, this throws before `right` is converted.
  if (hint === HINT_NUMERIC && typeof left === 'symbol') left = +left;
  return $applyOperator(operation, left, toPrimitive(right, HINTS[hint]));
};

const getWithKey = (object, key) => object[$toKey(key)];

const hasWithKey = (object, key) => $toKey(key) in object;

const defineWithKey = (object, key, value) => {
  $define(object, $toKey(key), value);
};

const setWithKey = (object, key, value, isStrict) => {
  if (isStrict) object[$toKey(key)] = value;
  else setWithReceiver($toObject(object), $toKey(key), value, object);
};

const deleteWithKey = (object, key, isStrict) =>
  isStrict ? delete object[$toKey(key)] : $tryDeleteProperty(object, key);

// Converts the object `value` and stores it as an array's length or a typed array's element.
const setNumber = (object, key, value, isStrict) =>
  setWithKey(
    object,
    key,
    key === 'length' ? toArrayLength(value) : toPrimitive(value, 'number'),
    isStrict,
  );

const instanceOf = (value, constructor) => {
  if (!$isObject(constructor)) throwTypeError("Right-hand side of 'instanceof' is not an object");
  const method = getMethod(constructor, $hasInstance);
  if (method !== undefined) return !!$call(method, constructor, value);
  if (typeof constructor !== 'function')
    throwTypeError("Right-hand side of 'instanceof' is not callable");
  return $call(functionHasInstance, constructor, value);
};

// Converts `args[index]`, or `receiver` if `index` < 0, and calls `native` again. For the values of
// `conversion`, see call_request_conversion() in vm/natives/native.h.
const retryNative = (native, receiver, args, index, conversion) => {
  const object = index < 0 ? receiver : args[index];
  let converted;
  if (conversion === 0) converted = +object;
  else if (conversion === 1) converted = `${object}`;
  else converted = toPrimitive(object, conversion === 2 ? 'string' : 'number');
  if (index < 0) receiver = converted;
  else args[index] = converted;
  return $apply(native, receiver, args);
};

// The VM's entry point: calls `task(argument)`. Returns undefined on success, null if out of
// memory, or the message for an uncaught exception.
const runTask = (task, argument) => {
  try {
    task(argument);
    return undefined;
  } catch (exception) {
    if ($isOutOfMemory(exception)) return null;
    try {
      return describeUncaught(exception);
    } catch {
      return 'Uncaught exception that cannot be described';
    }
  }
};
