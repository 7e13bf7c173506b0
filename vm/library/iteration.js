// The iteration protocol. Compiled code advances an iterator record by calling
// record.$step(record.$iterator), which returns the next value, or $hole at the end.

const IteratorPrototype = {};
defineMethods(IteratorPrototype, {
  [$iterator]() {
    return this;
  },
});

const returnThis = IteratorPrototype[$iterator];

const AsyncIteratorPrototype = {};
defineMethods(AsyncIteratorPrototype, {
  [$asyncIterator]() {
    return this;
  },
});

const requireIteratorResult = (result) =>
  $isObject(result)
    ? result
    : throwTypeError(`Iterator result ${$describeValue(result)} is not an object`);

const getResultValue = (result) => {
  if (!$isObject(result)) requireIteratorResult(result);
  return result.done ? $hole : result.value;
};

// Returns the prototype for a builtin iterator named `tag`. `getNextValue(iterator)` must check the
// brand of `iterator`. Loops call it instead of `next`, and so allocate no iterator results.
const defineIterator = (tag, getNextValue) => {
  const prototype = $newObject(IteratorPrototype);
  defineMethods(prototype, {
    next() {
      const value = getNextValue(this);
      return value === $hole ? { value: undefined, done: true } : { value, done: false };
    },
  });
  prototype.next.$step = getNextValue;
  defineTag(prototype, tag);
  return prototype;
};

const { callNextMethod } = {
  callNextMethod(iterator) {
    const result = $call(this.$next, iterator);
    if (!$isObject(result)) requireIteratorResult(result);
    return result.done ? $hole : result.value;
  },
};

const getIteratorFromMethod = (iterable, method) => {
  if (typeof method !== 'function') throwTypeError(`${$describeValue(iterable)} is not iterable`);
  const iterator = $call(method, iterable);
  if (!$isObject(iterator))
    throwTypeError(`The iterator ${$describeValue(iterator)} is not an object`);
  const next = iterator.next;
  return { $step: next?.$step ?? callNextMethod, $iterator: iterator, $next: next };
};

// GetIteratorDirect: returns the record of `iterator`, which need not be iterable.
const getIteratorDirect = (iterator) => getIteratorFromMethod(iterator, returnThis);

const getIterator = (iterable) => getIteratorFromMethod(iterable, iterable?.[$iterator]);

const iteratorClose = (record) => {
  const iterator = record.$iterator;
  const method = getMethod(iterator, 'return');
  if (method !== undefined) requireIteratorResult($call(method, iterator));
};

// Returns a list of the remaining values of the iterator in `record`.
const drainIterator = (record) => {
  const list = [];
  for (let value; (value = record.$step(record.$iterator)) !== $hole;) $push(list, value);
  return list;
};

const stepIterator = (record) => record.$step(record.$iterator);

function Iterator() {
  if (requireNew(new.target, 'Iterator') === Iterator) throwTypeError('Iterator is abstract');
  return $newObject(resolvePrototype(new.target, IteratorPrototype));
}
$defineValue(Iterator, 'prototype', IteratorPrototype, 0);
defineGlobal('Iterator', Iterator);

// SetterThatIgnoresPrototypeProperties
const setOnIterator = (iterator, key, value) => {
  if (requireObject(iterator) === IteratorPrototype)
    throwTypeError(`Cannot assign to ${$describeValue(key)} of Iterator.prototype`);
  if ($call($hasOwnProperty, iterator, key)) iterator[key] = value;
  else $define(iterator, key, value);
};

defineMethods(IteratorPrototype, {
  get constructor() {
    return Iterator;
  },
  set constructor(value) {
    setOnIterator(this, 'constructor', value);
  },
  get [$toStringTag]() {
    return 'Iterator';
  },
  set [$toStringTag](value) {
    setOnIterator(this, $toStringTag, value);
  },
});
