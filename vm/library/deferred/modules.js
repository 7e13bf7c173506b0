// Links and evaluates the batches of modules that vm/module_loader.h describes. A binding is a Box,
// which its exporter and all its importers share. Evaluation follows the specification's algorithm
// for Cyclic Module Records.

loadLibrary('top_level');

// ModuleType, ModuleEntryKind and ModuleRowField in C have the same values.
const MODULE_JAVASCRIPT = 0;
const MODULE_JSON = 1;
const MODULE_TEXT = 2;

const ENTRY_REQUEST = 0;
const ENTRY_IMPORT = 1;
const ENTRY_NAMESPACE_MEMBER = 2;
const ENTRY_LOCAL_EXPORT = 3;
const ENTRY_INDIRECT_EXPORT = 4;

const ROW_KIND = 0;
const ROW_REQUEST_INDEX = 1;
const ROW_IMPORT_NAME = 2;
const ROW_EXPORT_NAME = 3;
const ROW_OPERAND = 4;
const ROW_LINE = 5;
const ROW_COLUMN = 6;

const MODULE_LINKED = 0;
const MODULE_EVALUATING = 1;
const MODULE_EVALUATING_ASYNC = 2;
const MODULE_EVALUATED = 3;

const linkedModules = $newObject(null);
let lastMainModule;
let resolutionCount = 0;
let asyncEvaluationCount = 0;

const decodeContents = (name, type, contents) => {
  if (type === MODULE_TEXT) return contents;
  if (type !== MODULE_JSON)
    return $typedNew(typedArrayConstructors[ELEMENT_UINT8].prototype, ELEMENT_UINT8, contents, 0, $bufferGetLength(contents));
  try {
    return $jsonParse(contents);
  } catch (error) {
    throw $isOutOfMemory(error) ? error : new SyntaxError(`${name}: ${error.message}`);
  }
};

const createModule = (record) => {
  const { 1: name, 2: type, 3: contents, 5: isAsync } = record;
  const module = {
    name,
    isAsync,
    requests: [],
    localExports: $newObject(null), // Boxes, by export name
    indirectExports: $newObject(null),
    starExports: [],
    namespaceBox: undefined,
    meta: undefined,
    // The last search of `starExports`: see findExport().
    searchId: 0,
    searchedName: '',
    coroutine: undefined,
    status: type === MODULE_JAVASCRIPT ? MODULE_LINKED : MODULE_EVALUATED,
    error: $hole,
    ancestorIndex: 0,
    cycleRoot: undefined,
    asyncOrder: 0, // positive while the asynchronous evaluation is unfinished
    asyncParents: [],
    pendingDependencyCount: 0,
    promise: undefined,
  };
  module.cycleRoot = module;
  if (type !== MODULE_JAVASCRIPT)
    module.localExports.default = $newBox(decodeContents(name, type, contents));
  return module;
};

// Sets the requests and exports of `module`. Returns the array of its Boxes, without the imports.
const declareExports = (module, rows, newModules) => {
  const boxes = [];
  for (let i = 0; i < rows.length; i++) {
    const { [ROW_KIND]: kind, [ROW_OPERAND]: operand } = rows[i];
    if (kind === ENTRY_REQUEST) $push(module.requests, newModules[operand] ?? linkedModules[operand]);
    else if (kind <= ENTRY_LOCAL_EXPORT) while (boxes.length <= operand) $push(boxes, undefined);
  }
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (row[ROW_KIND] < ENTRY_LOCAL_EXPORT) continue;
    if (row[ROW_KIND] === ENTRY_LOCAL_EXPORT) {
      module.localExports[row[ROW_EXPORT_NAME]] = boxes[row[ROW_OPERAND]] ??= $newBox($hole);
      continue;
    }
    const source = module.requests[row[ROW_REQUEST_INDEX]];
    if (row[ROW_KIND] !== ENTRY_INDIRECT_EXPORT) $push(module.starExports, source);
    else module.indirectExports[row[ROW_EXPORT_NAME]] = { source, name: row[ROW_IMPORT_NAME], searchId: 0 };
  }
  return boxes;
};

// ResolveExport: returns a Box, undefined if there is no such export, or null if it is ambiguous.
// `searchId` marks what the search has visited, so that it ends in a cycle.
const findExport = (module, name, searchId) => {
  if (name === null) {
    loadLibrary('module_namespace');
    return getNamespaceBox(module);
  }
  if (name in module.localExports) return module.localExports[name];
  const entry = module.indirectExports[name];
  if (entry !== undefined) {
    if (entry.searchId === searchId) return undefined;
    entry.searchId = searchId;
    return findExport(entry.source, entry.name, searchId);
  }
  if (name === 'default' || (module.searchId === searchId && module.searchedName === name))
    return undefined;
  module.searchId = searchId;
  module.searchedName = name;
  let result;
  for (let i = 0; i < module.starExports.length; i++) {
    const box = findExport(module.starExports[i], name, searchId);
    if (box === undefined) continue;
    if (box === null || (result !== undefined && result !== box)) return null;
    result = box;
  }
  return result;
};

// A null `name` stands for the namespace.
const resolveExport = (module, name) => findExport(module, name, ++resolutionCount);

const resolveImports = (module, rows, boxes) => {
  for (let i = 0; i < rows.length; i++) {
    const { [ROW_KIND]: kind, [ROW_IMPORT_NAME]: name, [ROW_OPERAND]: boxIndex } = rows[i];
    if (kind !== ENTRY_IMPORT && kind !== ENTRY_NAMESPACE_MEMBER && kind !== ENTRY_INDIRECT_EXPORT)
      continue;
    const source = module.requests[rows[i][ROW_REQUEST_INDEX]];
    const box = resolveExport(source, name);
    if (box == null && kind !== ENTRY_NAMESPACE_MEMBER)
      throw new SyntaxError(
        `${module.name}:${rows[i][ROW_LINE]}:${rows[i][ROW_COLUMN]}: ${source.name} has ` +
          `${box === null ? 'conflicting star exports' : 'no export'} named '${name}'`,
      );
    if (kind !== ENTRY_INDIRECT_EXPORT) boxes[boxIndex] = box ?? $newBox(undefined);
  }
};

// Links all of `batch`, or none of it if this throws. Empties `batch`, and returns its first module.
const linkBatch = (batch) => {
  const newModules = $newObject(null);
  const sources = [];
  for (let i = 1; i < batch.length; i++) {
    const { 0: id, 3: closure, 4: rows } = batch[i];
    const module = (newModules[id] = createModule(batch[i]));
    if (rows !== undefined) $push(sources, { module, closure, rows, boxes: undefined });
  }
  for (let i = 0; i < sources.length; i++)
    sources[i].boxes = declareExports(sources[i].module, sources[i].rows, newModules);
  for (let i = 0; i < sources.length; i++) {
    const { module, closure, rows, boxes } = sources[i];
    resolveImports(module, rows, boxes);
    module.coroutine = closure(boxes);
  }
  for (let i = 1; i < batch.length; i++) linkedModules[batch[i][0]] = newModules[batch[i][0]];
  const firstModule = linkedModules[batch[0]];
  batch.length = 0;
  return firstModule;
};

// Runs the statements of `module`. Returns a promise if it has a top-level await.
const executeModule = (module) => {
  const { coroutine } = module;
  module.coroutine = undefined;
  return $resume(coroutine, undefined, RESUME_NEXT);
};

const finishModule = (module) => {
  module.asyncOrder = 0;
  module.status = MODULE_EVALUATED;
  if (module.promise !== undefined) resolvePromise(module.promise, undefined);
};

const failAsyncModule = (module, error) => {
  if (module.status === MODULE_EVALUATED) return;
  module.asyncOrder = 0;
  module.status = MODULE_EVALUATED;
  module.error = error;
  if (module.promise !== undefined) rejectPromise(module.promise, error);
  for (let i = 0; i < module.asyncParents.length; i++)
    failAsyncModule(module.asyncParents[i], error);
};

const gatherReadyAncestors = (module, readyModules) => {
  for (let i = 0; i < module.asyncParents.length; i++) {
    const parent = module.asyncParents[i];
    if (parent.error !== $hole || parent.cycleRoot.error !== $hole) continue;
    if (--parent.pendingDependencyCount > 0) continue;
    $push(readyModules, parent);
    if (!parent.isAsync) gatherReadyAncestors(parent, readyModules);
  }
  return readyModules;
};

const continueAfterModule = (module) => {
  if (module.status === MODULE_EVALUATED) return;
  finishModule(module);
  const readyModules = gatherReadyAncestors(module, []);
  sortList(readyModules, (left, right) => left.asyncOrder - right.asyncOrder);
  for (let i = 0; i < readyModules.length; i++) {
    const ready = readyModules[i];
    if (ready.status === MODULE_EVALUATED) continue;
    try {
      if (ready.isAsync) {
        executeAsyncModule(ready);
      } else {
        executeModule(ready);
        finishModule(ready);
      }
    } catch (error) {
      failAsyncModule(ready, error);
    }
  }
};

const executeAsyncModule = (module) =>
  addReaction(
    executeModule(module),
    () => continueAfterModule(module),
    (error) => failAsyncModule(module, error),
    undefined,
  );

// InnerModuleEvaluation. A module's index in `stack` serves as its depth-first index.
const evaluateSubgraph = (module, stack) => {
  if (module.error !== $hole) throw module.error;
  if (module.status !== MODULE_LINKED) return;
  const index = (module.ancestorIndex = stack.length);
  $push(stack, module);
  module.status = MODULE_EVALUATING;
  for (let i = 0; i < module.requests.length; i++) {
    let required = module.requests[i];
    evaluateSubgraph(required, stack);
    if (required.status === MODULE_EVALUATING) {
      module.ancestorIndex = $mathMin(module.ancestorIndex, required.ancestorIndex);
    } else {
      required = required.cycleRoot;
      if (required.error !== $hole) throw required.error;
    }
    if (required.asyncOrder > 0) {
      module.pendingDependencyCount++;
      $push(required.asyncParents, module);
    }
  }
  if (module.pendingDependencyCount > 0 || module.isAsync) {
    module.asyncOrder = ++asyncEvaluationCount;
    if (module.pendingDependencyCount === 0) executeAsyncModule(module);
  } else {
    executeModule(module);
  }
  while (module.ancestorIndex === index && stack.length > index) {
    const member = stack[stack.length - 1];
    $listPop(stack);
    member.status = member.asyncOrder > 0 ? MODULE_EVALUATING_ASYNC : MODULE_EVALUATED;
    member.cycleRoot = module;
  }
};

// Evaluate, except that a synchronous failure is thrown. Returns a promise.
const evaluateModule = ({ cycleRoot: module }) => {
  if (module.promise !== undefined) return module.promise;
  const stack = [];
  try {
    evaluateSubgraph(module, stack);
  } catch (error) {
    for (let i = 0; i < stack.length; i++) {
      stack[i].status = MODULE_EVALUATED;
      stack[i].error = error;
    }
    throw error;
  }
  module.promise = newPromise();
  if (module.asyncOrder === 0) finishModule(module);
  return module.promise;
};

const runMainModule = (batch) => awaitTopLevel(evaluateModule((lastMainModule = linkBatch(batch))));

const getImportMeta = (id) => {
  const module = linkedModules[id];
  const url = `file:///${module.name}`;
  return (module.meta ??= { __proto__: null, main: module === lastMainModule, url });
};

// Returns the `type` attribute in the second argument of import(), or undefined.
const getImportType = (options) => {
  const attributes = options === undefined ? undefined : requireObject(options).with;
  if (attributes === undefined) return undefined;
  const keys = $objectKeys(requireObject(attributes));
  let type, unknownKey;
  for (let i = 0; i < keys.length; i++) {
    const value = attributes[keys[i]];
    if (typeof value !== 'string')
      throwTypeError(`The import attribute '${keys[i]}' is not a string`);
    if (keys[i] === 'type') type = value;
    else unknownKey = keys[i];
  }
  if (unknownKey !== undefined) throwTypeError(`Unknown import attribute '${unknownKey}'`);
  return type;
};

const startImport = (referrerId, specifier, options) => {
  const promise = newPromise();
  const reject = (error) => rejectPromise(promise, error);
  const load = (name, type) => {
    const module = linkBatch($loadModules(referrerId, name, type));
    const namespace = $getBoxContent(resolveExport(module, null));
    addReaction(evaluateModule(module), () => resolvePromise(promise, namespace), reject, undefined);
  };
  try {
    const name = `${specifier}`;
    const type = getImportType(options);
    enqueueJob(() => {
      try {
        load(name, type);
      } catch (error) {
        reject(error);
      }
    });
  } catch (error) {
    reject(error);
  }
  return promise;
};
