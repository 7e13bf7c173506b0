// Iterator.from, and the helper methods of Iterator.prototype.

// Closes the iterator of `record` and throws `exception`.
const closeAndThrow = (record, exception) => {
  try {
    iteratorClose(record);
  } catch {
    // `exception` takes precedence over an exception from iteratorClose().
  }
  throw exception;
};

// Returns `callback(first, second)`. If that throws, closes the iterator of `record` first.
const callOrClose = (record, callback, first, second) => {
  try {
    return callback(first, second);
  } catch (exception) {
    return closeAndThrow(record, exception);
  }
};

// Returns `convert(argument)`, and closes `iterator` if that throws.
const convertOrClose = (iterator, convert, argument) =>
  callOrClose({ $iterator: requireObject(iterator) }, convert, argument);

// Checks `callback` and returns the record of `iterator`.
const openWithCallback = (iterator, callback) => {
  convertOrClose(iterator, requireCallable, callback);
  return getIteratorDirect(iterator);
};

const toIteratorLimit = (value) => {
  const limit = +value;
  return limit > -1 && (limit <= MAX_SAFE_INTEGER || limit === 1 / 0)
    ? $toInteger(limit)
    : throwRangeError(`Invalid iterator limit: ${limit}`);
};

const getIteratorFlattenable = (value) =>
  getIteratorFromMethod(value, getMethod(value, $iterator) ?? returnThis);

// A helper's `$advance()` returns its next value or $hole. `$source` is the record of the iterator
// that it reads, and `$inner` that of flatMap's current iterator. All are null once it finishes.
const checkHelper = (helper) => {
  if (helper?.$advance === undefined)
    throwTypeError(`${$describeValue(helper)} is not an Iterator Helper`);
  if (helper.$isRunning) throwAlreadyRunning();
};

const finishHelper = (helper) => {
  helper.$advance = helper.$source = helper.$inner = null;
};

const IteratorHelperPrototype = defineIterator('Iterator Helper', (helper) => {
  checkHelper(helper);
  if (helper.$advance === null) return $hole;
  let value = $hole;
  helper.$isRunning = true;
  try {
    value = $call(helper.$advance, undefined, helper);
    return value;
  } finally {
    helper.$isRunning = false;
    if (value === $hole) finishHelper(helper);
  }
});

defineMethods(IteratorHelperPrototype, {
  return() {
    checkHelper(this);
    const { $source: source, $inner: inner } = this;
    finishHelper(this);
    // `$isRunning` is undefined if the helper has not started, and it then finishes at once.
    this.$isRunning = this.$isRunning === false;
    try {
      if (inner !== null) callOrClose(source, iteratorClose, inner);
      if (source !== null) iteratorClose(source);
    } finally {
      this.$isRunning = false;
    }
    return { value: undefined, done: true };
  },
});

const newIteratorHelper = (source, advance) => {
  const helper = $newObject(IteratorHelperPrototype);
  helper.$advance = advance;
  helper.$source = source;
  helper.$inner = null;
  helper.$isRunning = undefined;
  return helper;
};

// Returns the first value of `iterator` for which `predicate` is `expected`, and closes `iterator`.
// Returns $hole if there is none.
const searchIterator = (iterator, predicate, expected) => {
  const record = openWithCallback(iterator, predicate);
  for (let index = 0, value; (value = stepIterator(record)) !== $hole; index++) {
    if (!!callOrClose(record, predicate, value, index) !== expected) continue;
    iteratorClose(record);
    return value;
  }
  return $hole;
};

const iteratorMethods = {
  drop(limit) {
    let remainingCount = convertOrClose(this, toIteratorLimit, limit);
    const record = getIteratorDirect(this);
    return newIteratorHelper(record, () => {
      // A dropped result's `value` must not be read.
      for (; remainingCount > 0; remainingCount--)
        if (requireIteratorResult($call(record.$next, record.$iterator)).done) return $hole;
      return stepIterator(record);
    });
  },
  every(predicate) {
    return searchIterator(this, predicate, false) === $hole;
  },
  filter(predicate) {
    const record = openWithCallback(this, predicate);
    let index = 0;
    return newIteratorHelper(record, () => {
      for (;;) {
        const value = stepIterator(record);
        if (value === $hole || callOrClose(record, predicate, value, index++)) return value;
      }
    });
  },
  find(predicate) {
    const value = searchIterator(this, predicate, true);
    return value === $hole ? undefined : value;
  },
  flatMap(mapper) {
    const record = openWithCallback(this, mapper);
    const openInner = (value, index) => getIteratorFlattenable(requireObject(mapper(value, index)));
    let index = 0;
    return newIteratorHelper(record, (helper) => {
      for (;;) {
        let value = helper.$inner ? callOrClose(record, stepIterator, helper.$inner) : $hole;
        if (value !== $hole) return value;
        value = stepIterator(record);
        if (value === $hole) return value;
        helper.$inner = callOrClose(record, openInner, value, index++);
      }
    });
  },
  forEach(callback) {
    searchIterator(this, callback, undefined);
  },
  map(mapper) {
    const record = openWithCallback(this, mapper);
    let index = 0;
    return newIteratorHelper(record, () => {
      const value = stepIterator(record);
      return value === $hole ? value : callOrClose(record, mapper, value, index++);
    });
  },
  reduce(reducer, initialValue = undefined) {
    const record = openWithCallback(this, reducer);
    let index = arguments.length > 1 ? 0 : 1;
    let accumulator = index === 0 ? initialValue : stepIterator(record);
    if (accumulator === $hole) throwTypeError('Reduce of empty iterator with no initial value');
    for (let value; (value = stepIterator(record)) !== $hole; index++) {
      try {
        accumulator = reducer(accumulator, value, index);
      } catch (exception) {
        closeAndThrow(record, exception);
      }
    }
    return accumulator;
  },
  some(predicate) {
    return searchIterator(this, predicate, true) !== $hole;
  },
  take(limit) {
    let remainingCount = convertOrClose(this, toIteratorLimit, limit);
    const record = getIteratorDirect(this);
    return newIteratorHelper(record, () => {
      if (remainingCount-- > 0) return stepIterator(record);
      iteratorClose(record);
      return $hole;
    });
  },
  toArray() {
    return drainIterator(getIteratorDirect(requireObject(this)));
  },
};

const getWrappedRecord = (wrapper) =>
  wrapper?.$wrapped ?? throwTypeError(`${$describeValue(wrapper)} is not from Iterator.from`);

const IteratorWrapperPrototype = $newObject(IteratorPrototype);
defineMethods(IteratorWrapperPrototype, {
  next() {
    const record = getWrappedRecord(this);
    return $call(record.$next, record.$iterator);
  },
  return() {
    const iterator = getWrappedRecord(this).$iterator;
    const method = getMethod(iterator, 'return');
    return method === undefined ? { value: undefined, done: true } : $call(method, iterator);
  },
});

const iteratorStatics = {
  from(value) {
    const record = getIteratorFlattenable(typeof value === 'string' ? value : requireObject(value));
    if (hasInPrototypeChain(record.$iterator, IteratorPrototype)) return record.$iterator;
    const wrapper = $newObject(IteratorWrapperPrototype);
    wrapper.$wrapped = record;
    return wrapper;
  },
};
