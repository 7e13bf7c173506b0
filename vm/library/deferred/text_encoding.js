// TextEncoder and TextDecoder, for UTF-8 only, and the base64 functions atob and btoa.

loadLibrary('host_class');

const newByteArray = (length) =>
  newTypedArray(typedArrayConstructors[ELEMENT_UINT8].prototype, ELEMENT_UINT8, length);

// Returns a byte view of `source`, which is an ArrayBuffer, a typed array or a DataView.
const toByteView = (source) => {
  if ($getClass(source) === $CLASS_DATA_VIEW) return source.$value;
  if (!$isTypedArray(source)) return createByteView(source, 0, $bufferGetLength(source));
  const length = $typedGetLength(source) * ELEMENT_SIZES[$typedGetType(source)];
  return createByteView($typedGetBuffer(source), $typedGetStart(source), length);
};

function TextEncoder() {
  return newHostObject(TextEncoder, new.target);
}

defineHostClass(TextEncoder, {
  get encoding() {
    return 'utf-8';
  },
  encode(input = '') {
    const text = `${input}`;
    const bytes = newByteArray($measureUtf8(text, MAX_SAFE_INTEGER)[1]);
    $encodeUtf8(text, bytes);
    return bytes;
  },
  encodeInto(input, bytes) {
    const text = `${input}`;
    if ($typedGetType(bytes) !== ELEMENT_UINT8)
      throwTypeError('The destination is not a Uint8Array');
    const counts = $measureUtf8(text, $typedGetLength(bytes));
    $encodeUtf8(getSubstring(text, 0, counts[0]), bytes);
    return { read: counts[0], written: counts[1] };
  },
});

// Returns the length of the valid UTF-8 sequence at `index` of `bytes`, or the negated length of
// its longest valid prefix, which is at least 1.
const measureSequence = (bytes, index) => {
  const lead = bytes[index];
  if (lead < 0x80) return 1;
  if (lead < 0xc2 || lead > 0xf4) return -1;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  let low = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
  let high = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
  for (let i = 1; i < length; i++, low = 0x80, high = 0xbf)
    if (!(bytes[index + i] >= low && bytes[index + i] <= high)) return -i;
  return length;
};

// Decodes `bytes`, which may be malformed. If `isStreaming`, saves an incomplete last sequence in
// `decoder.$pending`.
const decodeMalformed = (decoder, bytes, length, isStreaming) => {
  let text = '';
  let start = 0;
  for (let index = 0; index < length;) {
    const size = measureSequence(bytes, index);
    if (size > 0) {
      index += size;
      continue;
    }
    text += $decodeUtf8(bytes, start, index);
    start = index - size;
    if (isStreaming && start === length && bytes[index] >= 0xc2 && bytes[index] <= 0xf4) {
      decoder.$pending = newByteArray(-size);
      $typedCopy(decoder.$pending, 0, bytes, index, -size);
    } else {
      text += decoder.$isFatal ? throwTypeError('The data is not valid UTF-8') : '\uFFFD';
    }
    index = start;
  }
  return text + $decodeUtf8(bytes, start, length);
};

function TextDecoder(label = 'utf-8', options = undefined) {
  const decoder = newHostObject(TextDecoder, new.target);
  const name = $call($stringToLowerCase, $call($stringTrim, label));
  if (name !== 'utf-8' && name !== 'utf8' && name !== 'unicode-1-1-utf-8')
    throwRangeError(`The encoding '${name}' is not supported; only 'utf-8' is`);
  decoder.$isFatal = !!options?.fatal;
  decoder.$keepsBom = !!options?.ignoreBOM;
  decoder.$pending = undefined;
  decoder.$hasStarted = false;
  return decoder;
}

defineHostClass(TextDecoder, {
  get encoding() {
    return 'utf-8';
  },
  get fatal() {
    return this.$isFatal;
  },
  get ignoreBOM() {
    return this.$keepsBom;
  },
  decode(input = newByteArray(0), options = undefined) {
    if (this?.$isFatal === undefined)
      throwTypeError(`${$describeValue(this)} is not a TextDecoder`);
    let bytes = toByteView(input);
    let length = $typedGetLength(bytes);
    const isStreaming = !!options?.stream;
    const { $pending: pending, $hasStarted: hasStarted } = this;
    this.$pending = undefined;
    this.$hasStarted = false;
    if (pending !== undefined) {
      const pendingCount = $typedGetLength(pending);
      const joined = newByteArray(pendingCount + length);
      $typedCopy(joined, 0, pending, 0, pendingCount);
      $typedCopy(joined, pendingCount, bytes, 0, length);
      bytes = joined;
      length += pendingCount;
    }
    let text = $decodeUtf8(bytes, 0, length);
    if (containsSubstring(text, '\uFFFD')) text = decodeMalformed(this, bytes, length, isStreaming);
    this.$hasStarted = isStreaming && (hasStarted || text !== '');
    const hasBom = !hasStarted && !this.$keepsBom && $call($stringCharCodeAt, text, 0) === 0xfeff;
    return hasBom ? getSubstring(text, 1) : text;
  },
});

const BASE64_DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

const throwInvalidCharacter = (message) => throwNamedError('InvalidCharacterError', message);

const base64Functions = {
  atob(data) {
    const text = `${data}`;
    let result = '';
    let bits = 0;
    let digitCount = 0;
    let paddingCount = 0;
    for (let i = 0; i < text.length; i++) {
      const digit = paddingCount > 0 ? -1 : $call($stringIndexOf, BASE64_DIGITS, text[i]);
      if (digit >= 0) {
        bits = (bits << 6) | digit;
        const position = digitCount++ % 4;
        if (position > 0) result += $stringFromCharCode((bits >> (6 - 2 * position)) & 255);
      } else if (text[i] === '=') {
        paddingCount++;
      } else if (!containsSubstring(' \t\n\f\r', text[i])) {
        throwInvalidCharacter(`Invalid base64 character at index ${i}`);
      }
    }
    if (digitCount % 4 === 1 || (paddingCount > 0 && paddingCount !== (-digitCount & 3)))
      throwInvalidCharacter('The base64 string has an invalid length');
    return result;
  },
  btoa(data) {
    const text = `${data}`;
    let result = '';
    for (let start = 0; start < text.length; start += 3) {
      let bits = 0;
      for (let i = start; i < start + 3; i++) {
        const unit = $call($stringCharCodeAt, text, i);
        if (unit > 255) throwInvalidCharacter(`The character at index ${i} is not Latin-1`);
        bits = (bits << 8) | unit;
      }
      for (let i = 0; i < 4; i++)
        result += start + i > text.length ? '=' : BASE64_DIGITS[(bits >> (18 - 6 * i)) & 63];
    }
    return result;
  },
};
