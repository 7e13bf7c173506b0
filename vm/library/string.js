// String and the URI functions. The methods that take a pattern are in string_match.js.

function String(value) {
  let text = '';
  if (typeof value === 'symbol' && new.target === undefined) {
    text = $describeValue(value);
  } else if (arguments.length > 0) {
    text = `${value}`;
  }
  if (new.target === undefined) return text;
  return $newObjectWithClass(resolvePrototype(new.target, StringPrototype), $CLASS_STRING, text);
}
defineConstructor(String, StringPrototype);

defineNative(String, 'fromCharCode', 1, $stringFromCharCode);
defineNative(String, 'fromCodePoint', 1, $stringFromCodePoint);
defineMethods(String, {
  raw(template) {
    const raw = $toObject($toObject(template).raw);
    const length = lengthOfArrayLike(raw);
    let text = '';
    for (let i = 0; i < length; i++) {
      text += `${raw[i]}`;
      if (i + 1 < length && i + 1 < arguments.length) text += `${arguments[i + 1]}`;
    }
    return text;
  },
});

const containsSubstring = (text, searchText) => $call($stringIncludes, text, searchText);

const getSubstring = (text, start, end) => $call($stringSubstring, text, start, end);

const requireReceiver = (value) =>
  value ?? throwTypeError('A String.prototype method was called on null or undefined');

const toReceiverString = (value) => `${requireReceiver(value)}`;

const isRegExp = (value) => {
  if (!$isObject(value)) return false;
  const matcher = value[$match];
  return matcher === undefined ? $getClass(value) === $CLASS_REGEXP : !!matcher;
};

const defineStringSearch = (name, native) => {
  defineNative(StringPrototype, name, 1, native, function (search, position) {
    const text = toReceiverString(this);
    if (isRegExp(search)) throwTypeError(`The argument of ${name} must not be a RegExp`);
    return $call(native, text, `${search}`, position);
  });
};

defineNative(StringPrototype, 'at', 1, $stringAt);
defineNative(StringPrototype, 'charAt', 1, $stringCharAt);
defineNative(StringPrototype, 'charCodeAt', 1, $stringCharCodeAt);
defineNative(StringPrototype, 'codePointAt', 1, $stringCodePointAt);
defineNative(StringPrototype, 'concat', 1, $stringConcat);
defineStringSearch('endsWith', $stringEndsWith);
defineStringSearch('includes', $stringIncludes);
defineNative(StringPrototype, 'indexOf', 1, $stringIndexOf);
defineNative(StringPrototype, 'lastIndexOf', 1, $stringLastIndexOf);
defineNative(StringPrototype, 'localeCompare', 1, $stringLocaleCompare);
defineNative(StringPrototype, 'normalize', 0, $stringNormalize);
defineNative(StringPrototype, 'padEnd', 1, $stringPadEnd);
defineNative(StringPrototype, 'padStart', 1, $stringPadStart);
defineNative(StringPrototype, 'repeat', 1, $stringRepeat);
defineNative(StringPrototype, 'slice', 2, $stringSlice);
defineStringSearch('startsWith', $stringStartsWith);
defineNative(StringPrototype, 'substr', 2, $stringSubstr);
defineNative(StringPrototype, 'substring', 2, $stringSubstring);
defineNative(StringPrototype, 'toLowerCase', 0, $stringToLowerCase);
defineNative(StringPrototype, 'toUpperCase', 0, $stringToUpperCase);
defineNative(StringPrototype, 'trim', 0, $stringTrim);
defineNative(StringPrototype, 'trimEnd', 0, $stringTrimEnd);
defineNative(StringPrototype, 'trimStart', 0, $stringTrimStart);
$defineValue(StringPrototype, 'trimLeft', $stringTrimStart, METHOD);
$defineValue(StringPrototype, 'trimRight', $stringTrimEnd, METHOD);

const StringIteratorPrototype = defineIterator('String Iterator', $stringStep);

defineMethods(StringPrototype, {
  isWellFormed() {
    const text = toReceiverString(this);
    return text === $replaceLoneSurrogates(text);
  },
  toWellFormed() {
    return $replaceLoneSurrogates(toReceiverString(this));
  },
  toLocaleLowerCase(locale = undefined) {
    $requireDefaultLocale(locale);
    return $call($stringToLowerCase, this);
  },
  toLocaleUpperCase(locale = undefined) {
    $requireDefaultLocale(locale);
    return $call($stringToUpperCase, this);
  },
  toString() {
    return unwrapPrimitive(this, 'string', $CLASS_STRING);
  },
  valueOf() {
    return unwrapPrimitive(this, 'string', $CLASS_STRING);
  },
  [$iterator]() {
    const iterator = $newObject(StringIteratorPrototype);
    iterator.$string = toReceiverString(this);
    iterator.$index = 0;
    return iterator;
  },
});

// Annex B's methods that wrap a string in an HTML element.
{
  const defineHtmlMethod = (name, tag, attribute) => {
    defineMethods(StringPrototype, {
      [name](value) {
        const text = toReceiverString(this);
        if (attribute === undefined) return `<${tag}>${text}</${tag}>`;
        const quoted = $call($stringReplaceAll, `${value}`, '"', '&quot;');
        return `<${tag} ${attribute}="${quoted}">${text}</${tag}>`;
      },
    });
    if (attribute === undefined) $defineValue(StringPrototype[name], 'length', 0, CONFIGURABLE);
  };
  const tags = ['big', 'blink', 'small', 'strike', 'sub', 'sup'];
  for (let i = 0; i < tags.length; i++) defineHtmlMethod(tags[i], tags[i]);
  defineHtmlMethod('anchor', 'a', 'name');
  defineHtmlMethod('bold', 'b');
  defineHtmlMethod('fixed', 'tt');
  defineHtmlMethod('fontcolor', 'font', 'color');
  defineHtmlMethod('fontsize', 'font', 'size');
  defineHtmlMethod('italics', 'i');
  defineHtmlMethod('link', 'a', 'href');
}

defineNative(globalThis, 'decodeURI', 1, $decodeURI);
defineNative(globalThis, 'decodeURIComponent', 1, $decodeURIComponent);
defineNative(globalThis, 'encodeURI', 1, $encodeURI);
defineNative(globalThis, 'encodeURIComponent', 1, $encodeURIComponent);
defineNative(globalThis, 'escape', 1, $escape);
defineNative(globalThis, 'unescape', 1, $unescape);
