// RegExp. Natives are the fast path for an unmodified RegExp; this file implements the
// specification's generic algorithms.

const RegExpPrototype = {};

// Bit i of a RegExp's `$flags` is FLAG_LETTERS[i]. Its `$value` is the pattern source, and its
// `$program` is the compiled pattern, a cell that only natives can read.
const FLAG_LETTERS = 'dgimsuvy';
const FLAG_NAMES = [
  'hasIndices',
  'global',
  'ignoreCase',
  'multiline',
  'dotAll',
  'unicode',
  'unicodeSets',
  'sticky',
];
const GLOBAL_OR_STICKY = 0b10000010;

const isRegExpObject = (value) => $getClass(value) === $CLASS_REGEXP;

const requireRegExp = (value) =>
  isRegExpObject(value) ? value : throwTypeError(`${$describeValue(value)} is not a RegExp`);

const getOriginalFlags = (regexp) => {
  let flags = '';
  for (let i = 0, bits = regexp.$flags; bits > 0; i++, bits >>= 1) {
    if (bits & 1) flags += FLAG_LETTERS[i];
  }
  return flags;
};

const hasUnicodeFlag = (flags) => containsSubstring(flags, 'u') || containsSubstring(flags, 'v');

const setPattern = (regexp, source, program) => {
  regexp.$value = source;
  regexp.$flags = $regExpGetFlags(program);
  regexp.$program = program;
  regexp.lastIndex = 0;
  return regexp;
};

const initializeRegExp = (regexp, pattern, flags) => {
  const source = pattern === undefined ? '' : `${pattern}`;
  return setPattern(regexp, source, $regExpCompile(source, flags === undefined ? '' : `${flags}`));
};

function RegExp(pattern, flags) {
  const patternIsRegExp = isRegExp(pattern);
  if (new.target === undefined && patternIsRegExp && flags === undefined) {
    if (pattern.constructor === RegExp) return pattern;
  }
  let source = pattern;
  let program;
  if (isRegExpObject(pattern)) {
    source = pattern.$value;
    if (flags === undefined || flags === getOriginalFlags(pattern)) program = pattern.$program;
  } else if (patternIsRegExp) {
    source = pattern.source;
    if (flags === undefined) flags = pattern.flags;
  }
  const regexp = $regExpAllocate(resolvePrototype(new.target ?? RegExp, RegExpPrototype));
  if (program !== undefined) return setPattern(regexp, source, program);
  return initializeRegExp(regexp, source, flags);
}
defineConstructor(RegExp, RegExpPrototype);
defineSpecies(RegExp);
defineNative(RegExp, 'escape', 1, $regExpEscape);

const regExpLiteral = $regExpCreateLiteral;

defineNative(RegExpPrototype, 'exec', 1, $regExpExec, function (string) {
  requireRegExp(this);
  const subject = `${string}`;
  const lastIndex = toLength(this.lastIndex);
  const usesLastIndex = this.$flags & GLOBAL_OR_STICKY;
  const result = $regExpExecAt(this, subject, usesLastIndex ? lastIndex : 0);
  if (usesLastIndex) this.lastIndex = result === null ? 0 : result.index + result[0].length;
  return result;
});

const regExpExec = (regexp, subject) => {
  const exec = regexp.exec;
  const result = $call(typeof exec === 'function' ? exec : $regExpExec, regexp, subject);
  if (result === null || $isObject(result)) return result;
  return throwTypeError('exec must return an object or null');
};

defineNative(RegExpPrototype, 'test', 1, $regExpTest, function (string) {
  return regExpExec(requireObject(this), `${string}`) !== null;
});

const advanceStringIndex = (subject, index, isUnicode) =>
  index + (isUnicode && $call($stringCodePointAt, subject, index) > 0xffff ? 2 : 1);

// Returns the matched text of `result`. If it is empty, advances `regexp.lastIndex` by one
// character.
const advancePastMatch = (regexp, subject, result, isUnicode) => {
  const matchedText = `${result[0]}`;
  if (matchedText === '')
    regexp.lastIndex = advanceStringIndex(subject, toLength(regexp.lastIndex), isUnicode);
  return matchedText;
};

// Returns the replacement text for the match at `position`. `captures[0]` is the whole match;
// `captures` may be modified.
const getReplacementText = (replacement, subject, position, captures, groups) => {
  if (typeof replacement === 'function') {
    $push(captures, position);
    $push(captures, subject);
    if (groups !== undefined) $push(captures, groups);
    return `${$apply(replacement, undefined, captures)}`;
  }
  if (groups === undefined) return $substituteMatch(replacement, subject, position, captures);
  const groupsObject = $toObject(groups);
  const namedCaptures = $substituteMatch(replacement, subject, position, captures, null);
  for (let i = 0; i < namedCaptures.length; i++) {
    const value = groupsObject[namedCaptures[i]];
    namedCaptures[i] = value === undefined ? '' : `${value}`;
  }
  return $substituteMatch(replacement, subject, position, captures, namedCaptures);
};

const applyReplacerCalls = (subject, calls, replacer) => {
  let text = '';
  let consumedLength = 0;
  for (let i = 0; i < calls.length; i += 3) {
    text += $call($stringSubstring, subject, consumedLength, calls[i]);
    text += `${$apply(replacer, undefined, calls[i + 2])}`;
    consumedLength = calls[i + 1];
  }
  return text + getSubstring(subject, consumedLength);
};

const replaceResults = (subject, results, replacement) => {
  let text = '';
  let consumedLength = 0;
  for (let i = 0; i < results.length; i++) {
    const result = results[i];
    const count = lengthOfArrayLike(result);
    const matchedText = `${result[0]}`;
    const position = $mathMax($mathMin($toInteger(result.index), subject.length), 0);
    const captures = [matchedText];
    for (let captureIndex = 1; captureIndex < count; captureIndex++) {
      const capture = result[captureIndex];
      $push(captures, capture === undefined ? capture : `${capture}`);
    }
    const replacementText = getReplacementText(
      replacement,
      subject,
      position,
      captures,
      result.groups,
    );
    if (position < consumedLength) continue;
    text += getSubstring(subject, consumedLength, position) + replacementText;
    consumedLength = position + matchedText.length;
  }
  return text + getSubstring(subject, consumedLength);
};

const splitWithExec = (splitter, subject, limit, isUnicode) => {
  const substrings = [];
  if (limit === 0 || (subject === '' && regExpExec(splitter, subject) !== null)) return substrings;
  let consumedLength = 0;
  for (let position = 0; position < subject.length;) {
    splitter.lastIndex = position;
    const result = regExpExec(splitter, subject);
    const end =
      result === null ? consumedLength : $mathMin(toLength(splitter.lastIndex), subject.length);
    if (end === consumedLength) {
      position = advanceStringIndex(subject, position, isUnicode);
      continue;
    }
    $push(substrings, getSubstring(subject, consumedLength, position));
    if (substrings.length === limit) return substrings;
    for (let i = 1, count = lengthOfArrayLike(result); i < count; i++) {
      $push(substrings, result[i]);
      if (substrings.length === limit) return substrings;
    }
    position = consumedLength = end;
  }
  $push(substrings, getSubstring(subject, consumedLength));
  return substrings;
};

const RegExpIteratorPrototype = defineIterator('RegExp String Iterator', (iterator) => {
  const matcher = iterator?.$matcher;
  if (matcher === undefined) throwTypeError('The receiver is not a RegExp String Iterator');
  const subject = iterator.$subject;
  const result = matcher && regExpExec(matcher, subject);
  if (result === null || !iterator.$global) iterator.$matcher = iterator.$subject = null;
  else advancePastMatch(matcher, subject, result, iterator.$unicode);
  return result ?? $hole;
});

defineMethods(RegExpPrototype, {
  get flags() {
    requireObject(this);
    if ($regExpIsUnmodified(this)) return getOriginalFlags(this);
    let flags = '';
    for (let i = 0; i < FLAG_NAMES.length; i++) if (this[FLAG_NAMES[i]]) flags += FLAG_LETTERS[i];
    return flags;
  },
  get source() {
    return $regExpEscapeSource(this === RegExpPrototype ? '' : requireRegExp(this).$value);
  },
  compile(pattern, flags) {
    requireRegExp(this);
    if (!isRegExpObject(pattern)) return initializeRegExp(this, pattern, flags);
    if (flags !== undefined) throwTypeError('Flags cannot be given with a RegExp');
    return setPattern(this, pattern.$value, pattern.$program);
  },
  toString() {
    return `/${requireObject(this).source}/${this.flags}`;
  },
  [$match](string) {
    requireObject(this);
    const subject = `${string}`;
    const flags = `${this.flags}`;
    if (!containsSubstring(flags, 'g')) return regExpExec(this, subject);
    this.lastIndex = 0;
    const matches = [];
    for (let result; (result = regExpExec(this, subject)) !== null;) {
      $push(matches, advancePastMatch(this, subject, result, hasUnicodeFlag(flags)));
    }
    return matches.length > 0 ? matches : null;
  },
  [$matchAll](string) {
    requireObject(this);
    const subject = `${string}`;
    const Species = getSpeciesConstructor(this, RegExp);
    const flags = `${this.flags}`;
    const iterator = $newObject(RegExpIteratorPrototype);
    iterator.$matcher = new Species(this, flags);
    iterator.$matcher.lastIndex = toLength(this.lastIndex);
    iterator.$subject = subject;
    iterator.$global = containsSubstring(flags, 'g');
    iterator.$unicode = hasUnicodeFlag(flags);
    return iterator;
  },
  [$replace](string, replacement) {
    requireObject(this);
    const subject = `${string}`;
    if (typeof replacement === 'function') {
      const calls = $regExpListReplacerCalls(this, subject);
      if (calls !== undefined) return applyReplacerCalls(subject, calls, replacement);
    } else {
      replacement = `${replacement}`;
    }
    const flags = `${this.flags}`;
    const isGlobal = containsSubstring(flags, 'g');
    if (isGlobal) this.lastIndex = 0;
    const results = [];
    for (let result; (result = regExpExec(this, subject)) !== null;) {
      $push(results, result);
      if (!isGlobal) break;
      advancePastMatch(this, subject, result, hasUnicodeFlag(flags));
    }
    return replaceResults(subject, results, replacement);
  },
  [$search](string) {
    requireObject(this);
    const subject = `${string}`;
    const previousLastIndex = this.lastIndex;
    if (!$sameValue(previousLastIndex, 0)) this.lastIndex = 0;
    const result = regExpExec(this, subject);
    if (!$sameValue(this.lastIndex, previousLastIndex)) this.lastIndex = previousLastIndex;
    return result === null ? -1 : result.index;
  },
  [$split](string, limit) {
    requireObject(this);
    const subject = `${string}`;
    const Species = getSpeciesConstructor(this, RegExp);
    const substrings = Species === RegExp ? $regExpSplit(this, subject, limit) : undefined;
    if (substrings !== undefined) return substrings;
    const flags = `${this.flags}`;
    const splitter = new Species(this, containsSubstring(flags, 'y') ? flags : `${flags}y`);
    const maxCount = (limit === undefined ? -1 : limit) >>> 0;
    return splitWithExec(splitter, subject, maxCount, hasUnicodeFlag(flags));
  },
});

for (let i = 0; i < FLAG_NAMES.length; i++) {
  defineMethods(RegExpPrototype, {
    get [FLAG_NAMES[i]]() {
      return this === RegExpPrototype ? undefined : ((requireRegExp(this).$flags >> i) & 1) === 1;
    },
  });
}

{
  const result = [];
  result.index = undefined;
  result.input = undefined;
  result.groups = undefined;
  $regExpInitState({
    sample: $regExpAllocate(RegExpPrototype),
    result,
    prototypeValues: undefined,
    program: undefined,
    subject: '',
    start: 0,
  });
}

// The legacy static properties: RegExp.$1 to $9, input, lastMatch, lastParen and the contexts.
{
  const defineLegacyGetter = (name, readValue) => {
    defineMethods(RegExp, {
      get [name]() {
        if (this !== RegExp) throwTypeError(`RegExp.${name} was read from another object`);
        return readValue($regExpGetLastMatch()) ?? '';
      },
    });
  };
  const defineLegacyGetterWithAlias = (name, shortName, readValue) => {
    defineLegacyGetter(name, readValue);
    defineLegacyGetter(shortName, readValue);
  };
  const createCaptureReader = (i) => (match) => (i < match.length ? match[i] : '');
  defineLegacyGetterWithAlias('input', '$_', (match) => match.input);
  defineLegacyGetterWithAlias('lastMatch', '$&', createCaptureReader(0));
  defineLegacyGetterWithAlias('lastParen', '$+', (match) =>
    match.length > 1 ? match[match.length - 1] : '',
  );
  defineLegacyGetterWithAlias('leftContext', '$`', (match) =>
    getSubstring(match.input, 0, match.index),
  );
  defineLegacyGetterWithAlias('rightContext', "$'", (match) =>
    getSubstring(match.input, match.index + match[0].length),
  );
  for (let i = 1; i <= 9; i++) defineLegacyGetter(`$${i}`, createCaptureReader(i));
}
