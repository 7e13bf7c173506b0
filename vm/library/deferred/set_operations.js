// The methods of Set that take a second, set-like operand.

// GetSetRecord. Also checks that `set` is a Set.
const getSetRecord = (set, object) => {
  $call($setSize, set);
  const size = +requireObject(object).size;
  if (size !== size) throwTypeError("The 'size' of a set-like object is not a number");
  if (size <= -1) throwRangeError(`The 'size' of a set-like object is negative: ${size}`);
  const has = requireCallable(object.has);
  return { object, size: $toInteger(size), has, keys: requireCallable(object.keys) };
};

const openKeys = (other) => getIteratorFromMethod(other.object, other.keys);

const isNoLarger = (set, other) => $call($setSize, set) <= other.size;

// Returns whether `other.has(value)` is `expected` for every value of `set`. If `visit` is given,
// instead calls `visit` on `result` with each such value.
const probeOther = (set, other, expected, visit, result) => {
  const values = $call($setValues, set);
  for (let value; (value = $setStep(values)) !== $hole;) {
    const isMatch = !!$call(other.has, other.object, value) === expected;
    if (visit === undefined && !isMatch) return false;
    if (visit !== undefined && isMatch) $call(visit, result, value);
  }
  return true;
};

// Returns whether `set.has(key)` is `expected` for every key of `other`.
const probeSet = (set, other, expected) => {
  const record = openKeys(other);
  for (let key; (key = stepIterator(record)) !== $hole;) {
    if ($call($setHas, set, key) === expected) continue;
    iteratorClose(record);
    return false;
  }
  return true;
};

const copySet = (set) => {
  const copy = newSet();
  const values = $call($setValues, set);
  for (let value; (value = $setStep(values)) !== $hole;) $call($setAdd, copy, value);
  return copy;
};

// For each key that `record` yields, calls `ifPresent` or `ifAbsent` on `result`, according to
// whether `set` has the key. Returns `result`.
const mergeKeys = (record, set, result, ifPresent, ifAbsent) => {
  for (let key; (key = stepIterator(record)) !== $hole;)
    $call($call($setHas, set, key) ? ifPresent : ifAbsent, result, key);
  return result;
};

const setMethods = {
  difference(object) {
    const other = getSetRecord(this, object);
    const result = copySet(this);
    if (!isNoLarger(this, other))
      return mergeKeys(openKeys(other), result, result, $setDelete, $returnUndefined);
    probeOther(result, other, true, $setDelete, result);
    return result;
  },
  intersection(object) {
    const other = getSetRecord(this, object);
    const result = newSet();
    if (!isNoLarger(this, other))
      return mergeKeys(openKeys(other), this, result, $setAdd, $returnUndefined);
    probeOther(this, other, true, $setAdd, result);
    return result;
  },
  isDisjointFrom(object) {
    const other = getSetRecord(this, object);
    return (isNoLarger(this, other) ? probeOther : probeSet)(this, other, false);
  },
  isSubsetOf(object) {
    const other = getSetRecord(this, object);
    return isNoLarger(this, other) && probeOther(this, other, true);
  },
  isSupersetOf(object) {
    const other = getSetRecord(this, object);
    return $call($setSize, this) >= other.size && probeSet(this, other, true);
  },
  symmetricDifference(object) {
    const record = openKeys(getSetRecord(this, object));
    return mergeKeys(record, this, copySet(this), $setDelete, $setAdd);
  },
  union(object) {
    const record = openKeys(getSetRecord(this, object));
    return mergeKeys(record, this, copySet(this), $setAdd, $setAdd);
  },
};
