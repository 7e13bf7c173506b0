// String's methods that take a pattern. Natives are the fast path for a string pattern or an
// unmodified RegExp.

// Checks `receiver`, and returns the method `pattern[symbol]`, or undefined if there is none.
const getPatternMethod = (receiver, pattern, symbol) => {
  requireReceiver(receiver);
  return $isObject(pattern) ? getMethod(pattern, symbol) : undefined;
};

const requireGlobalPattern = (receiver, pattern) => {
  requireReceiver(receiver);
  if (
    isRegExp(pattern) &&
    !containsSubstring(`${pattern.flags ?? throwTypeError('No flags')}`, 'g')
  ) {
    throwTypeError('matchAll and replaceAll need a global RegExp');
  }
};

const matchPattern = (receiver, pattern, symbol, flags) => {
  const method = getPatternMethod(receiver, pattern, symbol);
  if (method !== undefined) return $call(method, pattern, receiver);
  const subject = `${receiver}`;
  return initializeRegExp($regExpAllocate(RegExpPrototype), pattern, flags)[symbol](subject);
};

const replacePattern = (receiver, pattern, replacement, replacesAll) => {
  const method = getPatternMethod(receiver, pattern, $replace);
  if (method !== undefined) return $call(method, pattern, receiver, replacement);
  const subject = `${receiver}`;
  const searchText = `${pattern}`;
  if (typeof replacement !== 'function') {
    return $call(
      replacesAll ? $stringReplaceAll : $stringReplace,
      subject,
      searchText,
      `${replacement}`,
    );
  }
  let text = '';
  let consumedLength = 0;
  for (let searchIndex = 0; searchIndex <= subject.length;) {
    const position = $call($stringIndexOf, subject, searchText, searchIndex);
    if (position < 0) break;
    text += `${getSubstring(subject, consumedLength, position)}${replacement(searchText, position, subject)}`;
    consumedLength = position + searchText.length;
    if (!replacesAll) break;
    searchIndex = searchText === '' ? consumedLength + 1 : consumedLength;
  }
  return text + getSubstring(subject, consumedLength);
};

defineNative(StringPrototype, 'match', 1, $stringMatch, function (pattern) {
  return matchPattern(this, pattern, $match);
});
defineNative(StringPrototype, 'replace', 2, $stringReplace, function (pattern, replacement) {
  return replacePattern(this, pattern, replacement, false);
});
defineNative(StringPrototype, 'replaceAll', 2, $stringReplaceAll, function (pattern, replacement) {
  requireGlobalPattern(this, pattern);
  return replacePattern(this, pattern, replacement, true);
});
defineNative(StringPrototype, 'search', 1, $stringSearch, function (pattern) {
  return matchPattern(this, pattern, $search);
});
defineNative(StringPrototype, 'split', 2, $stringSplit, function (separator, limit) {
  const method = getPatternMethod(this, separator, $split);
  if (method !== undefined) return $call(method, separator, this, limit);
  const subject = `${this}`;
  const count = limit === undefined ? limit : limit >>> 0;
  return $call($stringSplit, subject, `${separator}`, count);
});
defineMethods(StringPrototype, {
  matchAll(pattern) {
    requireGlobalPattern(this, pattern);
    return matchPattern(this, pattern, $matchAll, 'g');
  },
});
