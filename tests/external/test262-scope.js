// Reads a test262 test's front matter, and decides whether the test is in scope.
'use strict';

// The feature flags that gclab implements. Any other flag is either listed in `exclusions` or
// not implemented.
const supportedFeatures = new Set(
  `AggregateError ArrayBuffer Array.prototype.at Array.prototype.flat Array.prototype.flatMap
  Array.prototype.includes Array.prototype.values arrow-function async-functions async-iteration
  caller class class-fields-private class-fields-private-in class-fields-public
  class-methods-private class-static-block class-static-fields-private class-static-fields-public
  class-static-methods-private coalesce-expression computed-property-names const DataView
  DataView.prototype.getFloat32 DataView.prototype.getFloat64 DataView.prototype.getInt16
  DataView.prototype.getInt32 DataView.prototype.getInt8 DataView.prototype.getUint16
  DataView.prototype.getUint32 DataView.prototype.setUint8 default-parameters
  destructuring-assignment destructuring-binding error-cause exponentiation FinalizationRegistry
  Float32Array Float64Array for-in-order for-of generators globalThis hashbang host-gc-required
  Int8Array Int16Array Int32Array json-superset let logical-assignment-operators Map new.target
  numeric-separator-literal Object.fromEntries Object.hasOwn Object.is object-rest object-spread
  optional-catch-binding optional-chaining Promise Promise.allSettled Promise.any
  Promise.prototype.finally Reflect Reflect.construct Reflect.set Reflect.setPrototypeOf
  RegExp.escape regexp-duplicate-named-groups regexp-modifiers regexp-v-flag
  regexp-dotall regexp-lookbehind regexp-match-indices regexp-named-groups
  regexp-unicode-property-escapes rest-parameters Set stable-array-sort stable-typedarray-sort
  String.fromCodePoint String.prototype.at String.prototype.endsWith String.prototype.includes
  String.prototype.matchAll String.prototype.replaceAll String.prototype.trimEnd
  String.prototype.trimStart string-trimming super Symbol Symbol.asyncIterator Symbol.hasInstance
  Symbol.isConcatSpreadable Symbol.iterator Symbol.match Symbol.matchAll
  Symbol.prototype.description Symbol.replace Symbol.search Symbol.species Symbol.split
  Symbol.toPrimitive Symbol.toStringTag Symbol.unscopables tail-call-optimization template
  TypedArray TypedArray.prototype.at u180e Uint8Array Uint8ClampedArray Uint16Array Uint32Array
  WeakMap WeakRef WeakSet well-formed-json-stringify __getter__ __proto__ __setter__
  arbitrary-module-namespace-names dynamic-import export-star-as-namespace-from-module
  import-attributes import-text import.meta json-modules top-level-await
  Array.fromAsync array-find-from-last array-grouping change-array-by-copy iterator-helpers
  align-detached-buffer-semantics-with-web-reality arraybuffer-transfer BigInt Float16Array
  resizable-arraybuffer
  promise-try promise-with-resolvers Proxy proxy-missing-checks set-methods
  String.prototype.isWellFormed String.prototype.toWellFormed symbols-as-weakmap-keys`.split(/\s+/),
);

// The first matching entry gives the reason. `tagPattern` is tested against the test's path, flags,
// features and includes; `codePattern` against its source, since many tests omit feature flags.
const exclusions = [
  { reason: 'staging', tagPattern: /^staging\// },
  { reason: 'Intl', tagPattern: /^intl402\/|^Intl/ },
  {
    reason: 'Atomics',
    tagPattern: /^(Atomics|SharedArrayBuffer)/,
    codePattern: /\bSharedArrayBuffer\b/,
  },
  { reason: 'other realms', tagPattern: /^cross-realm$/, codePattern: /\bcreateRealm\b/ },
  { reason: 'document.all', tagPattern: /^IsHTMLDDA$/ },
];

function parseList(frontMatter, key) {
  const match = new RegExp(`^ *${key}:\\s*(\\[[^\\]]*\\]|(?:\\s*- .*)+)`, 'm').exec(frontMatter);
  return match?.[1].match(/[\w.][-\w./]*/g) ?? [];
}

function readTest(name, source) {
  const frontMatter = /\/\*---([^]*?)---\*\//.exec(source)?.[1] ?? '';
  const negative = /^negative:((?:\s+(?:phase|type): *\w+)+)/m.exec(frontMatter)?.[1];
  return {
    name,
    source,
    flags: parseList(frontMatter, 'flags'),
    features: parseList(frontMatter, 'features'),
    includes: parseList(frontMatter, 'includes'),
    errorPhase: negative && /phase: *(\w+)/.exec(negative)[1],
    errorType: negative && /type: *(\w+)/.exec(negative)[1],
  };
}

// Returns `source` without comments. Also removes string literals, unless `source` uses eval or
// Function and so may compile them.
function stripComments(source) {
  const keepsStrings = /\beval\b|\bFunction(\.call)?\(/.test(source);
  return source.replace(
    /\/\*[^]*?\*\/|\/\/.*|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'/g,
    (text) => (keepsStrings && text[0] !== '/' ? text : ';'),
  );
}

// Returns the reason why `test` is out of scope, or undefined if it is in scope.
function getExclusionReason(test) {
  const tags = [test.name, ...test.flags, ...test.features, ...test.includes];
  const tagExclusion = exclusions.find(
    ({ tagPattern }) => tagPattern && tags.some((value) => tagPattern.test(value)),
  );
  if (tagExclusion) return tagExclusion.reason;
  if (!test.features.every((feature) => supportedFeatures.has(feature))) return 'other unsupported features';
  if (test.errorPhase === 'parse') return undefined;
  const text = stripComments(test.source);
  return exclusions.find(({ codePattern }) => codePattern?.test(text))?.reason;
}

module.exports = { readTest, getExclusionReason };
