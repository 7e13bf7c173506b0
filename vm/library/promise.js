// Promise and the job queue. vm/natives/promise.c has the fast paths, and accesses the properties of
// promises, reactions and `promiseState` by their order.
//
// A reaction is allocated when it is attached and doubles as its job, so settling a promise only
// splices a list and cannot run out of memory. While a promise is pending, `$result` is the tail of
// the circular list of its reactions, or undefined. A reaction's `onRejected` gives its kind:
//
//   null       an await: resumes the coroutine `target`, or calls onFulfilled(target, value, mode).
//              A primitive `source` stands for a promise that is fulfilled with it
//   false      an adoption: calls the builtin `then` of `source` to resolve the promise `target`
//   otherwise  a `then`: the handler's result settles `target`, a promise or a capability, unless
//              that is undefined

const PENDING = 0;
const FULFILLED = 1;
const REJECTED = 2;

// These values must match vm/compiler/generator/coroutines.c.
const RESUME_NEXT = 0;
const RESUME_THROW = 1;
const RESUME_RETURN = 2;

const PromisePrototype = $newObject(ObjectPrototype);

const unhandledRejections = newSet();

// True if the uncaught exception that is propagating is an unhandled rejection.
let isRejectionUncaught = false;

const newPromise = $newPromise;

const newPromiseWithPrototype = (prototype) => {
  const promise = $newObject(prototype);
  promise.$result = undefined;
  promise.$promiseState = PENDING;
  return promise;
};

const isPromise = (value) => value.$promiseState !== undefined;

const rejectPromise = (promise, reason) => {
  if (promise.$result === undefined) $call($setAdd, unhandledRejections, promise);
  $settlePromise(promise, REJECTED, reason);
};

// Attaches a reaction to the promise `source`, which then counts as handled.
const addReaction = (source, onFulfilled, onRejected, target) => {
  if (source.$promiseState === REJECTED) $call($setDelete, unhandledRejections, source);
  $addReaction(source, onFulfilled, onRejected, target);
};

// Takes (target, value, continuation), and adds an await reaction to the promise for `value`.
const resumeAfterAwait = $resumeAfterAwait;
$setFallback(resumeAfterAwait, (target, value, continuation) =>
  addReaction(promiseResolve(Promise, value), continuation, null, target),
);

const enqueueJob = (job) => resumeAfterAwait(undefined, undefined, job);

// Calls `executor` with anonymous resolve and reject functions for `promise`.
const runExecutor = (promise, executor, thisValue) => {
  let unresolvedPromise = promise;
  try {
    $call(
      executor,
      thisValue,
      (value) => {
        const target = unresolvedPromise;
        unresolvedPromise = undefined;
        if (target !== undefined) resolvePromise(target, value);
      },
      (reason) => {
        if (unresolvedPromise !== undefined) rejectPromise(unresolvedPromise, reason);
        unresolvedPromise = undefined;
      },
    );
  } catch (error) {
    if (unresolvedPromise !== undefined) rejectPromise(promise, error);
    unresolvedPromise = undefined;
  }
};

const resolveWithThenable = (promise, thenable) => {
  if (thenable === promise) throwTypeError('Chaining cycle detected for promise');
  const then = thenable.then;
  if (typeof then === 'function') enqueueJob(() => runExecutor(promise, then, thenable));
  else $settlePromise(promise, FULFILLED, thenable);
};

const resolvePromise = $resolvePromise;
$setFallback(resolvePromise, (promise, value) => {
  try {
    resolveWithThenable(promise, value);
  } catch (error) {
    rejectPromise(promise, error);
  }
});

$setFallback($runAdoptionJob, (job) => runExecutor(job.target, $promiseThen, job.source));

const newCapability = (constructor) => {
  const capability = { promise: undefined, resolve: undefined, reject: undefined };
  capability.promise = new constructor((resolve, reject) => {
    if (capability.resolve !== undefined || capability.reject !== undefined)
      throwTypeError('Promise executor has already been invoked');
    capability.resolve = resolve;
    capability.reject = reject;
  });
  requireCallable(capability.resolve);
  requireCallable(capability.reject);
  return capability;
};

const promiseResolve = (constructor, value) => {
  if ($isObject(value) && value.$promiseState !== undefined && value.constructor === constructor)
    return value;
  if (constructor === Promise) {
    const promise = newPromise();
    resolvePromise(promise, value);
    return promise;
  }
  const capability = newCapability(constructor);
  $call(capability.resolve, undefined, value);
  return capability.promise;
};

const runReaction = (reaction) => {
  const target = reaction.target;
  let isFulfilled = reaction.source.$promiseState === FULFILLED;
  let result = reaction.source.$result;
  const handler = isFulfilled ? reaction.onFulfilled : reaction.onRejected;
  if (target === undefined) {
    handler(result);
    return;
  }
  if (handler !== undefined) {
    try {
      result = handler(result);
      isFulfilled = true;
    } catch (error) {
      result = error;
      isFulfilled = false;
    }
  }
  if (target.$promiseState === undefined)
    $call(isFulfilled ? target.resolve : target.reject, undefined, result);
  else if (isFulfilled) resolvePromise(target, result);
  else rejectPromise(target, result);
};

// Ends the current job and drains the job queue. Then throws the first unhandled rejection, if any.
const runJobs = () => {
  const state = promiseState;
  for (;;) {
    if (retainedTargets !== undefined) retainedTargets = undefined;
    const tail = state.jobTail;
    if (tail === undefined) break;
    const job = tail.next;
    if (job === tail) state.jobTail = undefined;
    else tail.next = job.next;
    // Clear `next`, so that a dead job in the old region does not retain its successors.
    job.next = undefined;
    const kind = job.onRejected;
    if (kind === null) {
      let value = job.source;
      let mode = RESUME_NEXT;
      if ($isObject(value)) {
        if (value.$promiseState === REJECTED) mode = RESUME_THROW;
        value = value.$result;
      }
      const continuation = job.onFulfilled;
      if (continuation === undefined) $resume(job.target, value, mode);
      else continuation(job.target, value, mode);
    } else if (kind === false) {
      $runAdoptionJob(job);
    } else {
      runReaction(job);
    }
  }
  if ($call($setSize, unhandledRejections) === 0) return;
  const promise = $setStep($call($setValues, unhandledRejections));
  $call($setClear, unhandledRejections);
  isRejectionUncaught = true;
  throw promise.$result;
};

function Promise(executor) {
  requireNew(new.target, 'Promise');
  requireCallable(executor);
  const promise =
    new.target === Promise
      ? newPromise()
      : newPromiseWithPrototype(resolvePrototype(new.target, PromisePrototype));
  runExecutor(promise, executor, undefined);
  return promise;
}
defineConstructor(Promise, PromisePrototype);
defineSpecies(Promise);
defineTag(PromisePrototype, 'Promise');

// The first instance of a prototype has no inline slots, but the template needs them.
newPromiseWithPrototype(PromisePrototype);

const promiseState = {
  // The tail of the circular list of queued jobs, or undefined if the queue is empty.
  jobTail: undefined,
  promiseTemplate: newPromiseWithPrototype(PromisePrototype),
  reactionTemplate: { next: 0, source: 0, onFulfilled: 0, onRejected: 0, target: 0 },
  constructor: Promise,
  speciesGetter: Object.getOwnPropertyDescriptor(Promise, $species).get,
  then: $promiseThen,
};
$initPromiseState(promiseState);

const toHandler = (value) => (typeof value === 'function' ? value : undefined);

defineNative(PromisePrototype, 'then', 2, $promiseThen, function (onFulfilled, onRejected) {
  if (!isPromise(this)) throwTypeError(`${$describeValue(this)} is not a promise`);
  const constructor = getSpeciesConstructor(this, Promise);
  const target = constructor === Promise ? newPromise() : newCapability(constructor);
  addReaction(this, toHandler(onFulfilled), toHandler(onRejected), target);
  return constructor === Promise ? target : target.promise;
});

defineNative(Promise, 'resolve', 1, $promiseResolve, function (value) {
  return promiseResolve(requireObject(this), value);
});

defineMethods(PromisePrototype, {
  catch(onRejected) {
    return this.then(undefined, onRejected);
  },
  finally(onFinally) {
    const constructor = getSpeciesConstructor(requireObject(this), Promise);
    if (typeof onFinally !== 'function') return this.then(onFinally, onFinally);
    return this.then(
      (value) => promiseResolve(constructor, onFinally()).then(() => value),
      (reason) =>
        promiseResolve(constructor, onFinally()).then(() => {
          throw reason;
        }),
    );
  },
});

// Implements Promise.all, allSettled, any and race. `attachHandlers(promise, capability,
// createHandler)` calls `promise.then`; `createHandler(wrapResult)` returns a handler that records
// that promise's result. `onAllSettled` receives the results once all are recorded.
const combinePromises = (constructor, iterable, attachHandlers, onAllSettled) => {
  const capability = newCapability(constructor);
  // Undefined once the promise has settled, since a pending handler would retain it.
  let results = [];
  let remainingCount = 1;
  if (constructor === Promise) {
    const wrapResolver = (resolver) => (value) => {
      results = undefined;
      resolver(value);
    };
    capability.resolve = wrapResolver(capability.resolve);
    capability.reject = wrapResolver(capability.reject);
  }
  try {
    const resolve = requireCallable(constructor.resolve);
    for (const item of iterable) {
      let index = results === undefined ? -1 : results.length;
      if (index >= 0) $push(results, undefined);
      const promise = $call(resolve, constructor, item);
      remainingCount++;
      attachHandlers(promise, capability, (wrapResult) => (result) => {
        if (index < 0 || results === undefined) return undefined;
        results[index] = wrapResult === undefined ? result : wrapResult(result);
        index = -1;
        return --remainingCount === 0 ? onAllSettled(capability, results) : undefined;
      });
    }
    if (--remainingCount === 0 && results !== undefined) onAllSettled(capability, results, true);
  } catch (error) {
    $call(capability.reject, undefined, error);
  }
  return capability.promise;
};

const resolveWithResults = (capability, results) => $call(capability.resolve, undefined, results);

const rejectWithErrors = (capability, results, shouldThrow) => {
  const error = newAggregateError(results, 'All promises were rejected');
  if (shouldThrow) throw error;
  return $call(capability.reject, undefined, error);
};

defineMethods(Promise, {
  all(iterable) {
    const attachHandlers = (promise, { reject }, createHandler) =>
      promise.then(createHandler(), reject);
    return combinePromises(this, iterable, attachHandlers, resolveWithResults);
  },
  allSettled(iterable) {
    const attachHandlers = (promise, _capability, createHandler) =>
      promise.then(
        createHandler((value) => ({ status: 'fulfilled', value })),
        createHandler((reason) => ({ status: 'rejected', reason })),
      );
    return combinePromises(this, iterable, attachHandlers, resolveWithResults);
  },
  any(iterable) {
    const attachHandlers = (promise, { resolve }, createHandler) =>
      promise.then(resolve, createHandler());
    return combinePromises(this, iterable, attachHandlers, rejectWithErrors);
  },
  race(iterable) {
    const attachHandlers = (promise, { resolve, reject }) => promise.then(resolve, reject);
    return combinePromises(this, iterable, attachHandlers, () => undefined);
  },
  reject(reason) {
    const capability = newCapability(this);
    $call(capability.reject, undefined, reason);
    return capability.promise;
  },
  try(callback, ...args) {
    const { promise, resolve, reject } = newCapability(this);
    let result;
    try {
      result = $apply(callback, undefined, args);
    } catch (error) {
      reject(error);
      return promise;
    }
    resolve(result);
    return promise;
  },
  withResolvers() {
    const { promise, resolve, reject } = newCapability(this);
    return { promise, resolve, reject };
  },
});
