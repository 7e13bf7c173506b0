// Dynamic code evaluation: eval, and Function with its generator and async subclasses.

defineMethods(globalThis, {
  eval(source) {
    return typeof source === 'string' ? $call($compileEval(source), globalThis) : source;
  },
});

const intrinsicEval = globalThis.eval;

// Implements `eval(...args)`, which is a direct eval only if `callee` is the builtin.
const callEval = (callee, thisValue, args, scopeClosure) => {
  if (callee !== intrinsicEval) return $apply(callee, thisValue, args);
  const source = args.length > 0 ? args[0] : undefined;
  return typeof source === 'string' ? $compileEval(source, scopeClosure)() : source;
};

const compileFunction = (keywords, args, newTarget, defaultPrototype) => {
  let header = `${keywords} anonymous(`;
  for (let i = 0; i < args.length - 1; i++) header += i === 0 ? `${args[i]}` : `,${args[i]}`;
  const body = args.length === 0 ? '' : `${args[args.length - 1]}`;
  const compiledFunction = $compileFunction(`${header}\n) {\n${body}\n}`, header.length + 1)();
  const prototype =
    newTarget === undefined ? defaultPrototype : resolvePrototype(newTarget, defaultPrototype);
  if (prototype !== defaultPrototype) $setPrototype(compiledFunction, prototype);
  return compiledFunction;
};

const newFunctionConstructor = (name, keywords, prototype) => {
  const constructor = function (...args) {
    return compileFunction(keywords, args, new.target, prototype);
  };
  $defineValue(constructor, 'length', 1, CONFIGURABLE);
  nameFunction(constructor, name);
  return constructor;
};

const Function = newFunctionConstructor('Function', 'function', FunctionPrototype);
defineConstructor(Function, FunctionPrototype);

// Defines `prototype.constructor` as a subclass of Function. The subclass is not a global.
const defineFunctionSubclass = (keywords, prototype) => {
  const constructor = newFunctionConstructor(prototype[$toStringTag], keywords, prototype);
  $setPrototype(constructor, Function);
  $defineValue(constructor, 'prototype', prototype, 0);
  $defineValue(prototype, 'constructor', constructor, CONFIGURABLE);
};

defineFunctionSubclass('function*', GeneratorFunctionPrototype);
defineFunctionSubclass('async function', AsyncFunctionPrototype);
defineFunctionSubclass('async function*', AsyncGeneratorFunctionPrototype);
