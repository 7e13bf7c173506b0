// Repeatedly exhausts the heap cap, and catches the out-of-memory error in each possible way.
const heapFillers = [
  (retained) => {
    for (let head = null; ; retained[0] = head) head = { next: head, a: 1, b: 2 };
  },
  (retained) => {
    for (;;) retained.push([retained.length, 'text ' + retained.length]);
  },
  (retained) => {
    for (let text = 'ab'; ; text += text) retained.push(text.toUpperCase());
  },
  (retained) => {
    for (retained[0] = new Map(); ;) retained[0].set({}, retained[0].size);
  },
  (retained) => {
    for (;;) retained.push(JSON.parse('{"a":[1,2,{"b":"some text"}],"c":0.5}'));
  },
  (retained) => {
    for (let last = null; ; retained[0] = last)
      last = (
        (captured) => () =>
          captured
      )(last);
  },
];
const liveData = { list: Array.from({ length: 100 }, (_, i) => ({ i })) };
let recoveryCount = 0;

// Checks `error` and the live data. Formatting the message allocates, so it needs the out-of-memory
// reserve if the heap is still full.
function handleOutOfMemory(error) {
  if (`${error.name}: ${error.message}` !== 'InternalError: out of memory') throw error;
  if (!liveData.list.every((item, i) => item.i === i))
    throw new Error('expected liveData.list to be intact after an out-of-memory error');
  recoveryCount++;
}

function catchInCaller(fillHeap) {
  try {
    fillHeap([]);
  } catch (error) {
    handleOutOfMemory(error);
  }
}

function catchWithLiveData(fillHeap) {
  const retained = [];
  try {
    fillHeap(retained);
  } catch (error) {
    handleOutOfMemory(error);
  }
  retained.length = 0;
}

function catchInSameFrame() {
  try {
    for (let head = null; ;) head = { head };
  } catch (error) {
    handleOutOfMemory(error);
  }
}

function fillAndRecover() {
  heapFillers.forEach((fillHeap, i) => (i % 2 ? catchInCaller : catchWithLiveData)(fillHeap));
  catchInSameFrame();
  catchWithLiveData(heapFillers[1]);
  Promise.resolve([])
    .then(() => heapFillers[0]([]))
    .catch(handleOutOfMemory);
  setTimeout(() => {
    if (recoveryCount !== heapFillers.length + 3)
      throw new Error(`expected ${heapFillers.length + 3} recoveries, got ${recoveryCount}`);
  });
}

// Retains 256 KiB, to test that the cap leaves enough free memory for the program to run.
function allocateProbeData() {
  for (let i = 0; i < 8192; i++) liveData.chain = { next: liveData.chain, i };
}

(gclab.size('probe', 0, 0) ? allocateProbeData : fillAndRecover)();
