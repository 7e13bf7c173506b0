// The host's globals, and the VM's entry points into the library.

$defineValue(globalThis, 'undefined', undefined, 0);
$defineValue(globalThis, 'NaN', 0 / 0, 0);
$defineValue(globalThis, 'Infinity', 1 / 0, 0);
defineGlobal('globalThis', globalThis);
defineGlobal('self', globalThis);

defineMethods(globalThis, {
  print(...values) {
    let line = '';
    for (let i = 0; i < values.length; i++) line += (i > 0 ? ' ' : '') + toText(values[i]);
    $write(`${line}\n`);
  },
  gc() {
    $collect(0);
  },
});

{
  const log = (...values) => $write(`${formatLine(values)}\n`);
  const startTimes = $newCollection(MapPrototype, $CLASS_MAP);
  defineGlobal('console', {
    log,
    info: log,
    debug: log,
    warn: log,
    error: log,
    assert(condition, ...values) {
      if (!condition) $write(`Assertion failed${values.length ? ': ' : ''}${formatLine(values)}\n`);
    },
    time(label = 'default') {
      if (!$call($mapHas, startTimes, `${label}`))
        $call($mapSet, startTimes, `${label}`, getClockTime());
    },
    timeEnd(label = 'default') {
      const startTime = $call($mapGet, startTimes, `${label}`);
      if (!$call($mapDelete, startTimes, `${label}`)) log(`Warning: no such label '${label}'`);
      else log(`${label}: ${$call($numberToFixed, getClockTime() - startTime, 3)}ms`);
    },
  });
}

// There is no timeline of entries: only the latest time of each mark is stored.
{
  const markTimes = $newCollection(MapPrototype, $CLASS_MAP);
  const resolveMark = (mark) =>
    mark === undefined || typeof mark === 'number'
      ? mark
      : ($call($mapGet, markTimes, `${mark}`) ??
        throwNamedError('SyntaxError', `The performance mark '${mark}' has not been set`));
  const newEntry = (name, entryType, startTime, duration, options) => {
    const detail = options?.detail ?? null;
    return { name: `${name}`, entryType, startTime, duration, detail };
  };
  defineGlobal('performance', {
    now: () => getClockTime(),
    mark(name, options = undefined) {
      const entry = newEntry(name, 'mark', options?.startTime ?? getClockTime(), 0, options);
      $call($mapSet, markTimes, entry.name, entry.startTime);
      return entry;
    },
    measure(name, startOrOptions = undefined, endMark = undefined) {
      const options = $isObject(startOrOptions) ? startOrOptions : { start: startOrOptions };
      const { duration } = options;
      let start = resolveMark(options.start);
      let end = resolveMark(endMark ?? options.end);
      end ??= start === undefined || duration === undefined ? getClockTime() : start + duration;
      start ??= duration === undefined ? 0 : end - duration;
      return newEntry(name, 'measure', start, end - start, options);
    },
    clearMarks(name = undefined) {
      if (name === undefined) $call($mapClear, markTimes);
      else $call($mapDelete, markTimes, `${name}`);
    },
    clearMeasures() {},
  });
}

defineGlobal('gclab', {
  minor() {
    $collect(1);
  },
  seal() {
    $collect(2);
  },
  stats: () => $getHeapStats(),
});

const runScript = (closure) => {
  $call(closure, globalThis);
  runJobs();
};

const runAsyncBody = (closure) => {
  loadLibrary('top_level');
  awaitTopLevel($call(closure, globalThis));
};

const runModule = (batch) => {
  loadLibrary('modules');
  runMainModule(batch);
};

const importModule = (referrerId, specifier, options) => {
  loadLibrary('modules');
  return startImport(referrerId, specifier, options);
};

const describeUncaught = (exception) => {
  const kind = isRejectionUncaught ? 'Unhandled promise rejection: ' : '';
  isRejectionUncaught = false;
  return kind + ($getClass(exception) === $CLASS_ERROR ? formatError : formatOrInspect)(exception);
};
