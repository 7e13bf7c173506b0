// Async functions, async iteration and async generators.

const AsyncFunctionPrototype = $newObject(FunctionPrototype);
defineTag(AsyncFunctionPrototype, 'AsyncFunction');

// Calls the method for `mode` on the synchronous iterator in `record`, with `args`. Returns a
// promise for the iterator result, whose value is awaited.
const callSyncIterator = (record, mode, args) => {
  const promise = newPromise();
  try {
    const method = getDelegateMethod(record, mode);
    if (method === undefined && mode === RESUME_THROW) {
      iteratorClose(record);
      throw newMissingThrowError();
    }
    if (method === undefined) {
      resolvePromise(promise, { value: args[0], done: true });
      return promise;
    }
    const result = requireIteratorResult($apply(method, record.$iterator, args));
    const done = !!result.done;
    const closeAndReject = (reason) => {
      try {
        if (!done && mode !== RESUME_RETURN) iteratorClose(record);
      } catch {
        // The rejection `reason` takes precedence over an exception from iteratorClose().
      }
      rejectPromise(promise, reason);
    };
    const value = result.value;
    try {
      resumeAfterAwait(promise, value, (_, result, resumeMode) => {
        if (resumeMode === RESUME_THROW) closeAndReject(result);
        else resolvePromise(promise, { value: result, done });
      });
    } catch (exception) {
      closeAndReject(exception);
    }
  } catch (exception) {
    rejectPromise(promise, exception);
  }
  return promise;
};

const AsyncFromSyncPrototype = {
  next(...args) {
    return callSyncIterator(this.$record, RESUME_NEXT, args);
  },
  return(...args) {
    return callSyncIterator(this.$record, RESUME_RETURN, args);
  },
  throw(...args) {
    return callSyncIterator(this.$record, RESUME_THROW, args);
  },
};

const getAsyncIterator = (iterable) => {
  const method = iterable?.[$asyncIterator];
  if (method !== undefined && method !== null) return getIteratorFromMethod(iterable, method);
  const iterator = $newObject(AsyncFromSyncPrototype);
  iterator.$record = getIterator(iterable);
  return { $iterator: iterator, $next: iterator.next };
};

const callAsyncIteratorNext = (record) => $call(record.$next, record.$iterator);

// Calls the `return` method of the iterator in `record`. Returns the value to await, or $hole if
// there is no such method.
const callAsyncIteratorReturn = (record) => {
  const method = getDelegateMethod(record, RESUME_RETURN);
  return method === undefined ? $hole : $call(method, record.$iterator);
};

const AsyncGeneratorPrototype = $newObject(AsyncIteratorPrototype);
const AsyncGeneratorFunctionPrototype = $newObject(FunctionPrototype);
linkGeneratorPrototypes(AsyncGeneratorFunctionPrototype, AsyncGeneratorPrototype, 'AsyncGenerator');

// An async generator processes its requests one at a time. In its `$asyncState`, `promise` belongs
// to the current request or is null, later requests are queued, and `record` is the iterator of a
// yield* or null. Each continuation below takes that state, a value and a resume mode, and either
// awaits or completes the current request.
const newAsyncGenerator = (callee, coroutine) => {
  const generator = $newObject(resolvePrototype(callee, AsyncGeneratorPrototype));
  generator.$asyncState = {
    coroutine,
    promise: null,
    continuation: null,
    queueHead: null,
    queueTail: null,
    record: null,
    delegateMode: RESUME_NEXT,
  };
  return generator;
};

const runContinuation = (state, value, mode) => {
  state.continuation(state, value, mode);
  if (state.queueHead !== null) drainRequestQueue(state);
};

const awaitAndContinue = (state, value, continuation) => {
  state.continuation = continuation;
  try {
    resumeAfterAwait(state, value, runContinuation);
  } catch (exception) {
    continuation(state, exception, RESUME_THROW);
  }
};

const completeWithYield = (state, value) => {
  resolvePromise(state.promise, { value, done: false });
  state.promise = null;
};

// Does the work of runContinuation() after the operand of a `yield` has been awaited.
const continueYield = (state, value, mode) => {
  if (mode === RESUME_THROW) runAsyncGenerator(state, value, mode);
  else completeWithYield(state, value);
  if (state.queueHead !== null) drainRequestQueue(state);
};

const completeAsFinished = (state, value, mode) => {
  state.coroutine = null;
  if (mode === RESUME_THROW) rejectPromise(state.promise, value);
  else resolvePromise(state.promise, { value, done: true });
  state.promise = null;
};

const runAsyncGenerator = (state, value, mode) => {
  const coroutine = state.coroutine;
  try {
    value = $resume(coroutine, value, mode);
  } catch (exception) {
    completeAsFinished(state, exception, RESUME_THROW);
    return;
  }
  const suspendReason = $suspension(coroutine);
  if (suspendReason === SUSPEND_YIELD) {
    try {
      resumeAfterAwait(state, value, continueYield);
    } catch (exception) {
      runAsyncGenerator(state, exception, RESUME_THROW);
    }
    return;
  }
  if (suspendReason === SUSPEND_DELEGATE) callDelegate(state, value, RESUME_NEXT);
  else if (suspendReason !== 0) awaitAndContinue(state, value, runAsyncGenerator);
  else completeAsFinished(state, value, RESUME_RETURN);
};

const endDelegation = (state, value, mode) => {
  state.record = null;
  runAsyncGenerator(state, value, mode);
};

// Returns the mode that follows awaiting the value of a `return` request, given the await's `mode`.
const toReturnMode = (mode) => (mode === RESUME_THROW ? mode : RESUME_RETURN);

const returnFromDelegation = (state, value, mode) =>
  endDelegation(state, value, toReturnMode(mode));

// Calls the yield* iterator's method for `mode`. Starts iterating over `value` if there is none.
const callDelegate = (state, value, mode) => {
  let continuation = handleDelegateResult;
  state.delegateMode = mode;
  try {
    if (state.record === null) {
      state.record = getAsyncIterator(value);
      value = undefined;
    }
    const method = getDelegateMethod(state.record, mode);
    if (method !== undefined) {
      value = $call(method, state.record.$iterator, value);
    } else if (mode === RESUME_RETURN) {
      continuation = returnFromDelegation;
    } else {
      value = callAsyncIteratorReturn(state.record);
      if (value === $hole) throw newMissingThrowError();
      continuation = handleMissingThrowMethod;
    }
  } catch (exception) {
    endDelegation(state, exception, RESUME_THROW);
    return;
  }
  awaitAndContinue(state, value, continuation);
};

const handleMissingThrowMethod = (state, value, mode) =>
  endDelegation(state, mode === RESUME_THROW ? value : newMissingThrowError(), RESUME_THROW);

const handleDelegateResult = (state, result, mode) => {
  let done, value;
  try {
    if (mode === RESUME_THROW) throw result;
    ({ done, value } = requireIteratorResult(result));
  } catch (exception) {
    endDelegation(state, exception, RESUME_THROW);
    return;
  }
  if (!done) completeWithYield(state, value);
  else endDelegation(state, value, state.delegateMode === RESUME_RETURN ? RESUME_RETURN : mode);
};

const returnAtYield = (state, value, mode) =>
  (state.record === null ? runAsyncGenerator : callDelegate)(state, value, toReturnMode(mode));

const processRequest = (state, promise, value, mode) => {
  state.promise = promise;
  const coroutine = state.coroutine;
  if (coroutine === null || (mode !== RESUME_NEXT && $suspension(coroutine) === SUSPEND_START)) {
    state.coroutine = null;
    if (mode === RESUME_RETURN) awaitAndContinue(state, value, completeAsFinished);
    else completeAsFinished(state, mode === RESUME_THROW ? value : undefined, mode);
  } else if (mode === RESUME_RETURN) {
    awaitAndContinue(state, value, returnAtYield);
  } else if (state.record === null) {
    runAsyncGenerator(state, value, mode);
  } else {
    callDelegate(state, value, mode);
  }
};

const drainRequestQueue = (state) => {
  while (state.promise === null && state.queueHead !== null) {
    const { promise, value, mode, next } = state.queueHead;
    state.queueHead = next;
    if (next === null) state.queueTail = null;
    processRequest(state, promise, value, mode);
  }
};

const enqueueRequest = (generator, value, mode) => {
  const promise = newPromise();
  const state = generator?.$asyncState;
  if (state === undefined) {
    rejectPromise(promise, new TypeError(`${$describeValue(generator)} is not an async generator`));
    return promise;
  }
  if (state.promise === null) {
    processRequest(state, promise, value, mode);
  } else {
    const request = { promise, value, mode, next: null };
    if (state.queueTail === null) state.queueHead = request;
    else state.queueTail.next = request;
    state.queueTail = request;
  }
  if (state.queueHead !== null) drainRequestQueue(state);
  return promise;
};

defineMethods(AsyncGeneratorPrototype, {
  next(value) {
    // Fast path: the generator is idle at a plain `yield`.
    const state = this?.$asyncState;
    if (
      state === undefined ||
      state.promise !== null ||
      state.record !== null ||
      state.coroutine === null
    )
      return enqueueRequest(this, value, RESUME_NEXT);
    const promise = (state.promise = newPromise());
    runAsyncGenerator(state, value, RESUME_NEXT);
    if (state.queueHead !== null) drainRequestQueue(state);
    return promise;
  },
  return(value) {
    return enqueueRequest(this, value, RESUME_RETURN);
  },
  throw(exception) {
    return enqueueRequest(this, exception, RESUME_THROW);
  },
});
