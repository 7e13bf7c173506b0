// Function.prototype's members.

const throwRestricted = () =>
  throwTypeError("'caller', 'callee' and 'arguments' may not be accessed here");
$defineValue(throwRestricted, 'name', '', CONFIGURABLE);
$objectFreeze(throwRestricted);
$defineAccessor(FunctionPrototype, 'caller', throwRestricted, throwRestricted, CONFIGURABLE);
$defineAccessor(FunctionPrototype, 'arguments', throwRestricted, throwRestricted, CONFIGURABLE);

const getFunctionName = (value) => {
  const name = $isObject(value) ? $getDataProperty(value, 'name') : '';
  return typeof name === 'string' ? name : '';
};

const MAX_ARGUMENTS = 1 << 24;

$setFallback($toArgumentList, (object) => {
  const length = toLength(requireObject(object).length);
  if (length > MAX_ARGUMENTS) throwRangeError('Too many arguments');
  const argumentList = [];
  for (let i = 0; i < length; i++) $push(argumentList, object[i]);
  return argumentList;
});

const bindCall =
  (target, thisValue, boundArgs) =>
  (...args) =>
    $apply(target, thisValue, boundArgs.length === 0 ? args : $listConcat(boundArgs, args));

const bindConstructor = (target, thisValue, boundArgs) =>
  function boundFunction(...args) {
    const argumentList = boundArgs.length === 0 ? args : $listConcat(boundArgs, args);
    if (new.target === undefined) return $apply(target, thisValue, argumentList);
    return $construct(target, new.target === boundFunction ? target : new.target, argumentList);
  };

$setFallback($getOwnLength, (target) =>
  $call($hasOwnProperty, target, 'length') ? target.length : 0,
);

// Called by create_this_for_new() in vm/interpreter/call.c.
const constructWithPrototype = (constructor, newTarget, args) => {
  const prototype = newTarget.prototype;
  if (!$isObject(prototype) && newTarget.$handler === null) throwRevoked();
  return $construct(constructor, [newTarget, prototype], args);
};

defineNative(FunctionPrototype, 'call', 1, $functionCall);

defineMethods(FunctionPrototype, {
  apply(thisValue, argumentList) {
    if (typeof this !== 'function') requireCallable(this);
    if (argumentList === undefined || argumentList === null) return $call(this, thisValue);
    return $apply(this, thisValue, $toArgumentList(argumentList));
  },
  bind(thisValue, ...boundArgs) {
    const bindTarget = $isConstructor(requireCallable(this)) ? bindConstructor : bindCall;
    const result = bindTarget(this, thisValue, boundArgs);
    $setPrototype(result, $getPrototype(this));
    const length = $getOwnLength(this);
    const remainingLength = typeof length === 'number' ? $toInteger(length) - boundArgs.length : 0;
    return $finishBinding(result, this, remainingLength > 0 ? remainingLength : 0, this.name);
  },
  toString() {
    const source = $getFunctionSource(requireCallable(this));
    if (source !== undefined) return source;
    // Omit a `name` with a space ("bound f", "get x"), which would be a syntax error.
    const name = getFunctionName(this);
    return `function ${containsSubstring(name, ' ') ? '' : name}() { [native code] }`;
  },
  [$hasInstance](value) {
    if (typeof this !== 'function') return false;
    if (this.$target !== undefined) return value instanceof this.$target;
    if (!$isObject(value)) return false;
    const prototype = this.prototype;
    if (!$isObject(prototype))
      throwTypeError(
        `Function has non-object prototype ${$describeValue(prototype)} in instanceof`,
      );
    return hasInPrototypeChain(value, prototype);
  },
});

const functionHasInstance = FunctionPrototype[$hasInstance];
$defineValue(FunctionPrototype, $hasInstance, functionHasInstance, 0);
