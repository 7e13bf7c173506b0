// Symbol and Boolean.

const SymbolPrototype = $newObject(ObjectPrototype);

function Symbol(description = undefined) {
  if (new.target !== undefined) throwTypeError('Symbol is not a constructor');
  return $newSymbol(description === undefined ? undefined : `${description}`, false);
}
defineConstructor(Symbol, SymbolPrototype);
defineTag(SymbolPrototype, 'Symbol');

{
  const wellKnownSymbols = {
    asyncIterator: $asyncIterator,
    hasInstance: $hasInstance,
    isConcatSpreadable: $isConcatSpreadable,
    iterator: $iterator,
    match: $match,
    matchAll: $matchAll,
    replace: $replace,
    search: $search,
    species: $species,
    split: $split,
    toPrimitive: $toPrimitive,
    toStringTag: $toStringTag,
    unscopables: $unscopables,
  };
  for (const name in wellKnownSymbols) $defineValue(Symbol, name, wellKnownSymbols[name], 0);
}

// Returns `value` if its typeof is `type`, or its primitive if it is a `wrapperClass` object.
// Otherwise throws a TypeError.
const unwrapPrimitive = (value, type, wrapperClass) => {
  if (typeof value === type) return value;
  if ($getClass(value) === wrapperClass) return value.$value;
  return throwTypeError(`${$describeValue(value)} is not a ${type}`);
};

const registeredSymbols = $newCollection(ObjectPrototype, $CLASS_MAP);

defineMethods(Symbol, {
  for(key) {
    const name = `${key}`;
    if (!$call($mapHas, registeredSymbols, name))
      $call($mapSet, registeredSymbols, name, $newRegisteredSymbol(name));
    return $call($mapGet, registeredSymbols, name);
  },
  keyFor(symbol) {
    if (typeof symbol !== 'symbol') throwTypeError(`${$describeValue(symbol)} is not a symbol`);
    const name = $getSymbolDescription(symbol);
    return $call($mapGet, registeredSymbols, name) === symbol ? name : undefined;
  },
});

defineMethods(SymbolPrototype, {
  get description() {
    return $getSymbolDescription(unwrapPrimitive(this, 'symbol', $CLASS_SYMBOL));
  },
  toString() {
    return $describeValue(unwrapPrimitive(this, 'symbol', $CLASS_SYMBOL));
  },
  valueOf() {
    return unwrapPrimitive(this, 'symbol', $CLASS_SYMBOL);
  },
  [$toPrimitive](_hint) {
    return unwrapPrimitive(this, 'symbol', $CLASS_SYMBOL);
  },
});
$defineValue(SymbolPrototype, $toPrimitive, SymbolPrototype[$toPrimitive], CONFIGURABLE);

const BooleanPrototype = $newObjectWithClass(ObjectPrototype, $CLASS_BOOLEAN, false);

function Boolean(value) {
  if (new.target === undefined) return !!value;
  return $newObjectWithClass(
    resolvePrototype(new.target, BooleanPrototype),
    $CLASS_BOOLEAN,
    !!value,
  );
}
defineConstructor(Boolean, BooleanPrototype);

defineMethods(BooleanPrototype, {
  toString() {
    return `${unwrapPrimitive(this, 'boolean', $CLASS_BOOLEAN)}`;
  },
  valueOf() {
    return unwrapPrimitive(this, 'boolean', $CLASS_BOOLEAN);
  },
});
