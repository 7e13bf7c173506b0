// The builtins whose code is in deferred/. The base image is live in every heap, so it holds only
// stubs for them, and a file is compiled when a program first uses it.

const loadedLibraries = $newObject(null);

// Runs deferred/`name`.js unless it has already run. If it throws, for example because memory is
// exhausted, the next use runs it again.
const loadLibrary = (name) => {
  if (loadedLibraries[name]) return;
  $compileLibrary(name)();
  loadedLibraries[name] = true;
};

// Defines a method of `target` for each key of `lengths`, with that `length`. The method is a stub
// whose first call loads `libraryName` and makes `getMethods()[key]` the stub's fallback.
const deferMethods = (target, libraryName, getMethods, lengths) => {
  for (const key in lengths) {
    const stub = $newStub();
    defineNative(target, key, lengths[key], stub, function (...args) {
      loadLibrary(libraryName);
      $setFallback(stub, getMethods()[key]);
      return $apply(stub, this, args);
    });
  }
};

// Defines the global `name` as an accessor that loads `libraryName` and returns `getValue()`.
const deferGlobal = (name, libraryName, getValue) => {
  const get = () => {
    loadLibrary(libraryName);
    return getValue();
  };
  const set = (value) => {
    defineOwnProperty(globalThis, name, newDataDescriptor(value, METHOD));
  };
  $defineAccessor(globalThis, name, get, set, CONFIGURABLE);
};

function Proxy(target, handler) {
  requireNew(new.target, 'Proxy');
  loadLibrary('proxy');
  return newProxy(target, handler);
}
defineGlobal('Proxy', Proxy);
deferMethods(Proxy, 'proxy', () => proxyStatics, { revocable: 2 });

deferMethods(Iterator, 'iterator_helpers', () => iteratorStatics, { from: 1 });
deferMethods(IteratorPrototype, 'iterator_helpers', () => iteratorMethods, {
  drop: 1,
  every: 1,
  filter: 1,
  find: 1,
  flatMap: 1,
  forEach: 1,
  map: 1,
  reduce: 1,
  some: 1,
  take: 1,
  toArray: 0,
});

deferMethods(SetPrototype, 'set_operations', () => setMethods, {
  difference: 1,
  intersection: 1,
  isDisjointFrom: 1,
  isSubsetOf: 1,
  isSupersetOf: 1,
  symmetricDifference: 1,
  union: 1,
});

deferMethods(Array, 'array_copies', () => arrayStatics, { fromAsync: 1 });
deferMethods(ArrayPrototype, 'array_copies', () => arrayCopyMethods, {
  toReversed: 0,
  toSorted: 1,
  toSpliced: 2,
  with: 2,
});
deferMethods(TypedArrayPrototype, 'array_copies', () => typedArrayCopyMethods, {
  toReversed: 0,
  toSorted: 1,
  with: 2,
});

deferMethods(globalThis, 'structured_clone', () => cloneFunctions, { structuredClone: 1 });
deferMethods(globalThis, 'text_encoding', () => base64Functions, { atob: 1, btoa: 1 });
deferGlobal('TextEncoder', 'text_encoding', () => TextEncoder);
deferGlobal('TextDecoder', 'text_encoding', () => TextDecoder);
deferGlobal('MessageChannel', 'message_channel', () => MessageChannel);
deferGlobal('MessagePort', 'message_channel', () => MessagePort);
