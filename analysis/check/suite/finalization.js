// WeakRef and FinalizationRegistry. The time at which they are cleared depends on the strategy, so
// this program uses assertions instead of printing output.
function assertTrue(condition, message) {
  if (!condition) throw new Error(message);
}

const finalizedIds = new Set();
const registry = new FinalizationRegistry((id) => finalizedIds.add(id));
const retained = [];
const weakRefs = [];

function makeTargets(count) {
  for (let id = 0; id < count; id++) {
    const target = { id, payload: new Array(10).fill(id) };
    if (id % 2 === 0) retained.push(target);
    weakRefs.push(new WeakRef(target));
    registry.register(target, id);
  }
}

makeTargets(300);
gc();
assertTrue(
  weakRefs.every((weakRef) => weakRef.deref()),
  'expected every WeakRef target to stay live until the end of the job',
);
setTimeout(() => {
  gc();
  assertTrue(
    weakRefs.every((weakRef, id) => weakRef.deref() === (id % 2 ? undefined : retained[id / 2])),
    'expected gc() to clear exactly the WeakRefs with unreachable targets',
  );
  setTimeout(() =>
    assertTrue(
      finalizedIds.size === 150 && [...finalizedIds].every((id) => id % 2),
      'expected a cleanup callback for each of the 150 unreachable targets',
    ),
  );
});
