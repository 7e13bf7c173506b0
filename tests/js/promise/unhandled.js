const rejectedPromise = Promise.reject(new Error('handled by a later job'));
queueMicrotask(() => rejectedPromise.catch(() => print('caught'))); // expect: caught
Promise.resolve().then(() => {
  throw new TypeError('no handler'); // expect error: Unhandled promise rejection: TypeError: no handler
});
setTimeout(() => print('not reached'));
