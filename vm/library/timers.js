// The virtual clock and the timers. The clock is proportional to the fuel consumed, and advances
// to the next timer's deadline when no job is pending.

const FUEL_PER_MILLISECOND = 100000;
const MAX_DELAY = 2147483647;

let skippedTime = 0;
const getClockTime = () => $getFuelConsumed() / FUEL_PER_MILLISECOND + skippedTime;

// A binary min-heap by deadline, in which each timer stores its index. Sifting neither allocates
// nor calls, so no exception can break the heap order.
const timerQueue = [];
const timersById = $newCollection(MapPrototype, $CLASS_MAP);
let lastTimerId = 0;

// Sifts `timer` up or down from the free index `start`. The clock always advances between the
// creation of two timers, so timers with equal delays keep their order.
const siftTimer = (timer, start) => {
  const queue = timerQueue;
  if (start === queue.length) $push(queue, timer);
  let index = start;
  for (;;) {
    let next = (index - 1) >> 1;
    if (index === 0 || queue[next].deadline <= timer.deadline) {
      next = 2 * index + 1;
      if (next + 1 < queue.length && queue[next + 1].deadline < queue[next].deadline) next++;
      if (next >= queue.length || timer.deadline <= queue[next].deadline) break;
    }
    queue[index] = queue[next];
    queue[index].index = index;
    index = next;
  }
  queue[index] = timer;
  timer.index = index;
};

const addTimer = (callback, delay, args, isRepeating) => {
  requireCallable(callback);
  const requestedDelay = +delay;
  const period =
    requestedDelay >= 1 && requestedDelay <= MAX_DELAY ? $toInteger(requestedDelay) : 1;
  const id = ++lastTimerId;
  const timer = {
    deadline: getClockTime() + period,
    index: -1,
    id,
    callback,
    args,
    period,
    isRepeating,
  };
  $call($mapSet, timersById, id, timer);
  try {
    siftTimer(timer, timerQueue.length);
  } finally {
    if (timer.index < 0) $call($mapDelete, timersById, id);
  }
  return id;
};

const clearTimer = (id) => {
  const timer = $call($mapGet, timersById, id);
  if (timer === undefined) return;
  siftTimer(timerQueue[timerQueue.length - 1], timer.index);
  $listPop(timerQueue);
  $call($mapDelete, timersById, id);
};

const runNextTimer = () => {
  const timer = timerQueue[0];
  const remainingTime = timer.deadline - getClockTime();
  if (remainingTime > 0) skippedTime += remainingTime;
  if (timer.isRepeating) {
    timer.deadline = getClockTime() + timer.period;
    siftTimer(timer, 0);
  } else {
    clearTimer(timer.id);
  }
  $apply(timer.callback, undefined, timer.args);
};

const runTimers = () => {
  for (runCleanUps(); timerQueue.length > 0; runCleanUps()) {
    runNextTimer();
    runJobs();
  }
};

defineMethods(globalThis, {
  setTimeout: (callback, delay = 0, ...args) => addTimer(callback, delay, args, false),
  setInterval: (callback, delay = 0, ...args) => addTimer(callback, delay, args, true),
  clearTimeout: (id) => clearTimer(id),
  clearInterval: (id) => clearTimer(id),
  queueMicrotask(callback) {
    requireCallable(callback);
    enqueueJob(() => callback());
  },
});
