// The parts of JSON that call user code: reviver, replacer and toJSON. Natives parse and serialize.

const JSON = {};
defineGlobal('JSON', JSON);
defineTag(JSON, 'JSON');

const applyReviver = (parent, key, reviver) => {
  const value = parent[key];
  if ($isObject(value)) {
    const keys = $isArray(value) ? undefined : $listOwnKeys(value, STRING_KEYS | ONLY_ENUMERABLE);
    const count = lengthOfArrayLike(keys ?? value);
    for (let i = 0; i < count; i++) {
      const childKey = keys === undefined ? `${i}` : keys[i];
      const revived = applyReviver(value, childKey, reviver);
      if (revived === undefined) $tryDeleteProperty(value, childKey);
      else defineOwnProperty(value, childKey, newDataDescriptor(revived, DEFAULT_ATTRIBUTES));
    }
  }
  return $call(reviver, parent, key, value);
};

defineNative(JSON, 'parse', 2, $jsonParse, (text, reviver) =>
  applyReviver({ '': $jsonParse(text) }, '', reviver),
);

const unwrapJsonPrimitive = (value) => {
  const objectClass = $getClass(value);
  if (objectClass <= $CLASS_PLAIN) return value;
  if (objectClass === $CLASS_NUMBER) return +value;
  if (objectClass === $CLASS_STRING) return `${value}`;
  return objectClass === $CLASS_BOOLEAN || objectClass === $CLASS_BIGINT ? value.$value : value;
};

const buildJsonKeyList = (list) => {
  const keys = [];
  const seenKeys = $newObject(null);
  for (let i = 0, length = lengthOfArrayLike(list); i < length; i++) {
    const item = list[i];
    const objectClass = $getClass($toObject(item ?? false));
    if (objectClass !== $CLASS_STRING && objectClass !== $CLASS_NUMBER) continue;
    const key = `${item}`;
    if (!seenKeys[key]) $push(keys, key);
    seenKeys[key] = true;
  }
  return keys;
};

const getJsonIndent = (space) => {
  if (typeof space === 'string') return $call($stringSlice, space, 0, 10);
  const count = typeof space === 'number' && space >= 1 ? $mathMin(space, 10) : 0;
  return $call($stringRepeat, ' ', count);
};

// Returns the value to serialize for `parent[key]`: `value` after toJSON and `replacer`.
const resolveJsonValue = (parent, key, value, replacer) => {
  if ($isObject(value) || typeof value === 'bigint') {
    const toJSON = value.toJSON;
    if (typeof toJSON === 'function') value = $call(toJSON, value, key);
  }
  if (replacer !== undefined) value = $call(replacer, parent, key, value);
  return $isObject(value) ? unwrapJsonPrimitive(value) : value;
};

$setFallback($jsonWrite, (writerState, proxy) => {
  const members = $isArray(proxy)
    ? toArrayLength(lengthOfArrayLike(proxy))
    : (writerState.keys ?? $objectKeys(proxy));
  return $jsonWrite(writerState, proxy, members);
});

defineMethods(JSON, {
  stringify(value, replacerOrKeys, space) {
    const replacer = typeof replacerOrKeys === 'function' ? replacerOrKeys : undefined;
    const keys =
      replacerOrKeys !== undefined && $isArray(replacerOrKeys)
        ? buildJsonKeyList(replacerOrKeys)
        : undefined;
    const indent = space === undefined ? '' : getJsonIndent(unwrapJsonPrimitive(space));
    value = resolveJsonValue(replacer && { '': value }, '', value, replacer);
    if (value === undefined || typeof value === 'symbol' || typeof value === 'function') {
      return undefined;
    }
    // vm/natives/json_write.c accesses these fields by index, so their order is fixed.
    const writerState = {
      indent,
      keys,
      replacer,
      savedStack: undefined,
      parent: undefined,
      key: undefined,
    };
    let text = $jsonWrite(writerState, value);
    while (writerState.parent !== undefined) {
      const { parent, key } = writerState;
      text += $jsonWrite(writerState, resolveJsonValue(parent, key, parent[key], replacer));
    }
    return text;
  },
});
