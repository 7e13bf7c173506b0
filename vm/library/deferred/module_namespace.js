// Module namespace objects. Each is a proxy whose target has the export names as non-configurable
// properties, and whose handler has the Boxes.

loadLibrary('proxy');

const collectExportNames = (module, names, visitedModules) => {
  if ($call($setHas, visitedModules, module)) return names;
  $call($setAdd, visitedModules, module);
  for (const name in module.localExports) names[name] = true;
  for (const name in module.indirectExports) names[name] = true;
  for (let i = 0; i < module.starExports.length; i++)
    collectExportNames(module.starExports[i], names, visitedModules);
  return names;
};

// `this.boxes` maps each export name to its Box.
const namespaceTraps = {
  __proto__: null,
  get(target, key) {
    if (!(key in this.boxes)) return target[key];
    const value = $getBoxContent(this.boxes[key]);
    if (value === $hole) throw new ReferenceError(`Cannot access '${key}' before initialization`);
    return value;
  },
  set: () => false,
  getOwnPropertyDescriptor(target, key) {
    const descriptor = getOwnDescriptor(target, key);
    if (descriptor === undefined) return undefined;
    $setPrototype(descriptor, null);
    descriptor.value = this.get(target, key);
    return descriptor;
  },
  defineProperty(target, key, requested) {
    $setPrototype(requested, null);
    if (!(key in this.boxes)) return defineOwnProperty(target, key, toDescriptor(requested));
    const value = this.get(target, key);
    return (
      !(requested.configurable || requested.enumerable === false || requested.writable === false) &&
      !('get' in requested || 'set' in requested) &&
      (!('value' in requested) || $sameValue(requested.value, value))
    );
  },
  ownKeys() {
    return this.keys;
  },
};

const defineExports = (module, target, { boxes, keys }) => {
  const names = $objectKeys(collectExportNames(module, $newObject(null), newSet()));
  const sortedNames = sortListAsStrings(names);
  for (let i = 0; i < sortedNames.length; i++) {
    const name = sortedNames[i];
    const box = resolveExport(module, name);
    if (box === undefined || box === null) continue;
    boxes[name] = box;
    $defineValue(target, name, undefined, WRITABLE | ENUMERABLE);
    $push(keys, name);
  }
  $defineValue(target, $toStringTag, 'Module', 0);
  $push(keys, $toStringTag);
  $preventExtensions(target);
};

// The Box is stored before the exports are resolved, because a module can export its own namespace.
const getNamespaceBox = (module) => {
  if (module.namespaceBox !== undefined) return module.namespaceBox;
  const handler = { __proto__: namespaceTraps, boxes: $newObject(null), keys: [] };
  const namespace = newProxy($newObject(null), handler);
  namespace.$isNamespace = true;
  module.namespaceBox = $newBox(namespace);
  try {
    defineExports(module, namespace.$value, handler);
  } catch (error) {
    module.namespaceBox = undefined;
    throw error;
  }
  return module.namespaceBox;
};
