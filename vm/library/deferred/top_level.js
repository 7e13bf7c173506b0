// Completes a file whose top level is asynchronous.

// Runs jobs and timers until `promise` settles. Prints its value unless that is undefined, and
// throws its rejection reason.
const awaitTopLevel = (promise) => {
  addReaction(
    promise,
    (result) => result === undefined || $write(`${formatLine([result])}\n`),
    (reason) => {
      throw reason;
    },
    undefined,
  );
  for (runJobs(); promise.$promiseState === PENDING; runJobs()) {
    runCleanUps();
    if (timerQueue.length > 0) runNextTimer();
    else if (promise.$promiseState === PENDING)
      throw new Error('A top-level await cannot finish: no job or timer is pending');
  }
};
