// Generators. A generator's state is a separate object, which has the same shape for all generator
// functions:
//
//   coroutine  null once the generator has finished; its $suspension is 0 while it runs
//   record     the iterator record of a yield*, or undefined
//   delegate   undefined outside a yield*, and null while its iterator runs. Otherwise the
//              iterator's state if it is a generator with the builtin `next`, or else false

// These values must match vm/compiler/generator/coroutines.c.
const SUSPEND_START = 1;
const SUSPEND_YIELD = 2;
const SUSPEND_DELEGATE = 3;

const GeneratorPrototype = $newObject(IteratorPrototype);
const GeneratorFunctionPrototype = $newObject(FunctionPrototype);

// Links `functionPrototype` with its generators' `prototype`, and derives both toStringTags from
// `tag`.
const linkGeneratorPrototypes = (functionPrototype, prototype, tag) => {
  $defineValue(functionPrototype, 'prototype', prototype, CONFIGURABLE);
  $defineValue(prototype, 'constructor', functionPrototype, CONFIGURABLE);
  defineTag(functionPrototype, `${tag}Function`);
  defineTag(prototype, tag);
};
linkGeneratorPrototypes(GeneratorFunctionPrototype, GeneratorPrototype, 'Generator');

const newGenerator = (callee, coroutine) => {
  const generator = $newObject(resolvePrototype(callee, GeneratorPrototype));
  generator.$generatorState = { coroutine, record: undefined, delegate: undefined };
  return generator;
};

const throwAlreadyRunning = () => throwTypeError('Generator is already running');

// Returns the `next`, `throw` or `return` method, according to `mode`, of the yield* iterator in
// `record`, or undefined if it has none.
const getDelegateMethod = (record, mode) =>
  mode === RESUME_NEXT
    ? requireCallable(record.$next)
    : getMethod(record.$iterator, mode === RESUME_THROW ? 'throw' : 'return');

const newMissingThrowError = () => new TypeError("The iterator does not have a 'throw' method");

// Forwards a throw or return of `value` to the yield* iterator in `record`, and returns its result.
const forwardAbruptCompletion = (record, value, mode) => {
  const method = getDelegateMethod(record, mode);
  if (method !== undefined) return $call(method, record.$iterator, value);
  if (mode === RESUME_RETURN) return { value, done: true };
  iteratorClose(record);
  throw newMissingThrowError();
};

// Holds the result of another kind of iterator while yield* passes it to the generator's caller.
let forwardedResult;

const takeForwardedResult = () => {
  const result = forwardedResult;
  forwardedResult = undefined;
  return result;
};

// Resumes the generator of `state`. Returns the value that it yields or returns, or $hole if the
// caller must use takeForwardedResult().
const resumeGenerator = (state, value, mode) => {
  for (let delegate = state.delegate; ; mode = RESUME_NEXT) {
    if (delegate !== undefined) {
      if (delegate === null) throwAlreadyRunning();
      state.delegate = null;
      try {
        if (delegate === false && state.record === undefined) {
          const { $iterator: iterator, $next: next } = (state.record = getIterator(value));
          if (next === generatorNext) delegate = iterator.$generatorState ?? false;
          value = undefined;
        }
        let result;
        if (mode !== RESUME_NEXT) {
          result = forwardAbruptCompletion(state.record, value, mode);
        } else if (delegate === false) {
          const record = state.record;
          result = $call(record.$next, record.$iterator, value);
        } else if ((value = resumeGenerator(delegate, value, RESUME_NEXT)) === $hole) {
          result = takeForwardedResult();
        } else if (delegate.coroutine !== null) {
          state.delegate = delegate;
          return value;
        } else {
          result = $hole;
        }
        if (result !== $hole) {
          if (!$isObject(result)) requireIteratorResult(result);
          if (!result.done) {
            state.delegate = delegate;
            forwardedResult = result;
            return $hole;
          }
          value = result.value;
          if (mode === RESUME_THROW) mode = RESUME_NEXT;
        }
      } catch (exception) {
        value = exception;
        mode = RESUME_THROW;
      }
      state.record = state.delegate = undefined;
    }
    const coroutine = state.coroutine;
    if (coroutine === null) {
      if (mode === RESUME_THROW) throw value;
      return mode === RESUME_RETURN ? value : undefined;
    }
    if ($suspension(coroutine) === 0) throwAlreadyRunning();
    try {
      value = $resume(coroutine, value, mode);
    } catch (exception) {
      state.coroutine = null;
      throw exception;
    }
    const suspendReason = $suspension(coroutine);
    if (suspendReason === SUSPEND_YIELD) return value;
    if (suspendReason === 0) {
      state.coroutine = null;
      return value;
    }
    delegate = false;
  }
};

const throwNotGenerator = (value) => throwTypeError(`${$describeValue(value)} is not a generator`);

const callGenerator = (generator, argument, mode) => {
  const state = generator?.$generatorState ?? throwNotGenerator(generator);
  const value = resumeGenerator(state, argument, mode);
  return value === $hole ? takeForwardedResult() : { value, done: state.coroutine === null };
};

defineMethods(GeneratorPrototype, {
  next(value) {
    return callGenerator(this, value, RESUME_NEXT);
  },
  return(value) {
    return callGenerator(this, value, RESUME_RETURN);
  },
  throw(exception) {
    return callGenerator(this, exception, RESUME_THROW);
  },
});

const generatorNext = GeneratorPrototype.next;

// Fast path for loops: allocates no iterator result.
generatorNext.$step = (generator) => {
  const state = generator.$generatorState ?? throwNotGenerator(generator);
  const value = resumeGenerator(state, undefined, RESUME_NEXT);
  if (value === $hole) return getResultValue(takeForwardedResult());
  return state.coroutine === null ? $hole : value;
};
