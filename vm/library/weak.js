// WeakRef and FinalizationRegistry, built on weak handles. They let a program observe collections.

// The Set of the targets that WeakRefs stored or returned during this job, or undefined.
let retainedTargets;

const retainUntilJobEnds = (target) => {
  retainedTargets ??= newSet();
  $call($setAdd, retainedTargets, target);
  return target;
};

const WeakRefPrototype = $newObject(ObjectPrototype);

function WeakRef(target) {
  requireNew(new.target, 'WeakRef');
  $requireWeakKey(target);
  const prototype = resolvePrototype(new.target, WeakRefPrototype);
  return $newObjectWithClass(
    prototype,
    $CLASS_WEAK_REF,
    $newWeakHandle(retainUntilJobEnds(target)),
  );
}
defineConstructor(WeakRef, WeakRefPrototype);
defineTag(WeakRefPrototype, 'WeakRef');

defineMethods(WeakRefPrototype, {
  deref() {
    if ($getClass(this) !== $CLASS_WEAK_REF)
      throwTypeError(`${$describeValue(this)} is not a WeakRef`);
    const target = $getWeakTarget(this.$value);
    // Only a target that this job keeps alive gives the same result under every strategy.
    if (retainedTargets === undefined || !$call($setHas, retainedTargets, target))
      $recordObservation();
    return target && retainUntilJobEnds(target);
  },
});

// Maps each registry to its state, which has a record for each target. A record is the sentinel of
// the circular list of that target's registrations. At the end of a pause,
// vm/runtime/finalization.c moves the records of dead targets to `cleanUpQueue`. It accesses the
// properties of the queue and of a state, and the `link` of a record, by their order.
const newWeakMap = () => $newCollection(ObjectPrototype, $CLASS_WEAK_MAP);
const registrationsByRegistry = newWeakMap();
const cleanUpQueue = { first: undefined, last: undefined };
const FinalizationRegistryPrototype = $newObject(ObjectPrototype);

// `$tokens` maps each unregister token to the Set of the active registrations that have it.
function FinalizationRegistry(cleanUp) {
  requireNew(new.target, 'FinalizationRegistry');
  requireCallable(cleanUp);
  const registry = $newObject(resolvePrototype(new.target, FinalizationRegistryPrototype));
  registry.$cleanUp = cleanUp;
  registry.$tokens = newWeakMap();
  const state = { link: undefined, records: newWeakMap(), recordCount: 0 };
  $call($weakMapSet, registrationsByRegistry, registry, state);
  return registry;
}
defineConstructor(FinalizationRegistry, FinalizationRegistryPrototype);
defineTag(FinalizationRegistryPrototype, 'FinalizationRegistry');

const getRegistryState = (registry) =>
  $call($weakMapGet, registrationsByRegistry, registry) ??
  throwTypeError(`${$describeValue(registry)} is not a FinalizationRegistry`);

const unlinkRegistration = ({ previous, next }) => {
  previous.next = next;
  next.previous = previous;
};

defineMethods(FinalizationRegistryPrototype, {
  register(target, heldValue, token = undefined) {
    const state = getRegistryState(this);
    if ($requireWeakKey(target) === heldValue) throwTypeError('The held value is the target');
    $recordObservation();
    let record = $call($weakMapGet, state.records, target);
    if (record === undefined) {
      record = { link: undefined, previous: undefined, next: undefined, cleanUp: this.$cleanUp };
      record.previous = record.next = record;
      $call($addTargetRecord, state.records, target, record, state);
    }
    const registration = { previous: record.previous, next: record, heldValue, group: undefined };
    if (token !== undefined) {
      registration.group = $call($weakMapGet, this.$tokens, token) ?? newSet();
      $call($weakMapSet, this.$tokens, token, registration.group);
      $call($setAdd, registration.group, registration);
    }
    record.previous = record.previous.next = registration;
  },
  unregister(token) {
    getRegistryState(this);
    const group = $call($weakMapGet, this.$tokens, $requireWeakKey(token));
    if (group === undefined) return false;
    $call($weakMapDelete, this.$tokens, token);
    $call(setForEach, group, unlinkRegistration);
    return $call($setSize, group) > 0;
  },
});

// Each callback is a separate job. A pause may append to the queue at any safepoint, so `last`
// is valid only while `first` is defined.
const runCleanUps = () => {
  while (cleanUpQueue.first !== undefined) {
    const record = cleanUpQueue.first;
    const registration = record.next;
    if (registration === record) {
      cleanUpQueue.first = record.link;
      record.link = record.previous = record.next = undefined;
      if (cleanUpQueue.last === record) cleanUpQueue.last = undefined;
      continue;
    }
    if (registration.group !== undefined) $call($setDelete, registration.group, registration);
    unlinkRegistration(registration);
    $call(record.cleanUp, undefined, registration.heldValue);
    runJobs();
  }
};
