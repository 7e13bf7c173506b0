// Sandbox setup, for --prelude: freezes the builtins and adds tools (after djs's pi bench)
//
// The published prelude freezes 500 to 700 builtins and adds about 150 KB. Its source is not
// published, so this one allocates a tool table of about that size instead.
'use strict';

var sandbox = (() => {
  const maxFrozenCount = gclab.size('frozen', 700, 20);
  const toolCount = gclab.size('tools', 100, 4);

  function freezeBuiltins() {
    const builtins = new Set([
      Object,
      Function,
      Array,
      String,
      Number,
      Boolean,
      Symbol,
      Math,
      JSON,
    ]);
    for (const root of [RegExp, Date, Error, TypeError, RangeError, SyntaxError, ReferenceError]) {
      builtins.add(root);
    }
    for (const root of [Map, Set, WeakMap, WeakSet, WeakRef, Promise, Reflect, ArrayBuffer]) {
      builtins.add(root);
    }
    for (const root of [DataView, Uint8Array, Int32Array, Float64Array]) builtins.add(root);
    const addIfObject = (value) => Object(value) === value && builtins.add(value);

    const frozenBuiltins = [];
    for (const builtin of builtins) {
      if (frozenBuiltins.length === maxFrozenCount) break;
      frozenBuiltins.push(Object.freeze(builtin));
      addIfObject(Object.getPrototypeOf(builtin));
      for (const key of Reflect.ownKeys(builtin)) {
        const { value, get, set } = Object.getOwnPropertyDescriptor(builtin, key);
        addIfObject(value ?? get);
        addIfObject(set);
      }
    }
    if (!frozenBuiltins.every(Object.isFrozen))
      throw new Error('expected Object.isFrozen() to be true for every frozen builtin');
  }

  function makeTool(i) {
    const name = `tool${i}`;
    const parameters = {};
    for (const key of ['path', 'pattern', 'offset', 'limit']) {
      parameters[key] = Object.freeze({ type: 'string', help: `The ${key} for ${name}.` });
    }
    return Object.freeze({
      name,
      help: `${name} does one thing for the agent. `.repeat(40).slice(0, 1000),
      parameters: Object.freeze(parameters),
      call: (request) => JSON.stringify({ name, request }),
    });
  }

  freezeBuiltins();
  const tools = Object.freeze(Array.from({ length: toolCount }, (_, i) => makeTool(i)));
  const verifiedTools = tools.filter(
    (tool, i) => tool.call(i) === `{"name":"tool${i}","request":${i}}`,
  );
  if (verifiedTools.length !== toolCount)
    throw new Error(
      `expected ${toolCount} tools to return correct JSON, got ${verifiedTools.length}`,
    );
  print(verifiedTools.length);
  return Object.freeze({ tools });
})();
