// Formats values for console.log, in the format of Node.js's util.inspect.

const INSPECT_MAX_DEPTH = 2;
const INSPECT_MAX_ITEMS = 100;
const INSPECT_LINE_WIDTH = 80;

const toText = (value) => (typeof value === 'symbol' ? $describeValue(value) : `${value}`);

const makePadding = (count) => $call($stringRepeat, ' ', count);

const joinList = (list, separator) => joinElements(list, list.length, separator, false);

const ESCAPES = { '\b': 'b', '\t': 't', '\n': 'n', '\f': 'f', '\r': 'r', '\\': '\\' };

const quoteText = (text) => {
  let quote = "'";
  if (containsSubstring(text, "'"))
    quote = !containsSubstring(text, '"') ? '"' : !containsSubstring(text, '`') ? '`' : "'";
  let quoted = quote;
  for (let i = 0; i < text.length; i++) {
    const code = $call($stringCharCodeAt, text, i);
    const escape = text[i] === quote ? quote : $getDataProperty(ESCAPES, text[i]);
    if (escape !== undefined) quoted += `\\${escape}`;
    else if (code >= 32 && (code < 127 || code > 159)) quoted += text[i];
    else quoted += `\\x${code >> 4}${'0123456789ABCDEF'[code & 15]}`;
  }
  return quoted + quote;
};

const formatPrimitive = (value) => {
  if (typeof value === 'string') return quoteText(value);
  if (typeof value === 'bigint') return `${value}n`;
  return $sameValue(value, -0) ? '-0' : toText(value);
};

const formatKey = (key) => {
  if (typeof key === 'symbol') return `[${$describeValue(key)}]`;
  for (let i = 0; i < key.length; i++) {
    const character = key[i];
    const isLetter =
      (character >= 'a' && character <= 'z') ||
      (character >= 'A' && character <= 'Z') ||
      character === '_';
    if (!isLetter && !(i > 0 && character >= '0' && character <= '9')) return quoteText(key);
  }
  return key === '' ? "''" : key;
};

// Returns the header and stack trace of `error`. The header is rebuilt, because `error.stack` is
// captured before a subclass constructor can set `name` or `message`.
const formatError = (error) => {
  const stack = $getDataProperty(error, 'stack');
  let trace = '';
  const start = typeof stack === 'string' ? $call($stringIndexOf, stack, '\n    at ') : -1;
  if (start >= 0) trace = $call($stringSlice, stack, start);
  return formatErrorHeader(error, $getDataProperty(error, 'message')) + trace;
};

const formatFunction = (value) => {
  const name = getFunctionName(value);
  if ($isClass(value)) {
    const parent = getFunctionName($getPrototype(value));
    return `[class ${name || '(anonymous)'}${parent && ` extends ${parent}`}]`;
  }
  const tag = $getDataProperty(value, $toStringTag);
  return `[${typeof tag === 'string' ? tag : 'Function'}${name ? `: ${name}` : ' (anonymous)'}]`;
};

// Formats `object` if it is a function, Error, Date, RegExp or primitive wrapper; otherwise returns
// undefined.
const formatSpecialObject = (object, name, indent) => {
  if (typeof object === 'function') return formatFunction(object);
  switch ($getClass(object)) {
    case $CLASS_ERROR:
      return joinList($call($stringSplit, formatError(object), '\n'), `\n${makePadding(indent)}`);
    case $CLASS_DATE:
      return object.toJSON() ?? 'Invalid Date';
    case $CLASS_REGEXP:
      return `${object}`;
    case $CLASS_BIGINT:
    case $CLASS_BOOLEAN:
    case $CLASS_NUMBER:
    case $CLASS_STRING:
    case $CLASS_SYMBOL:
      return `[${name}: ${formatPrimitive(object.$value)}]`;
    default:
      return undefined;
  }
};

const formatCount = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

const isArrayIndexKey = (key) => typeof key === 'string' && `${key >>> 0}` === key;

// `context` has `ancestors` (the objects being formatted), `circularObjects` (the targets of
// circular references), `lastDepth` (the depth of the last object expanded) and `maxDepth`.
const formatProperty = (context, object, key) => {
  if (object.$isNamespace || !($getOwnAttributes(object, key) & ACCESSOR))
    return formatValue(context, object[key]);
  if ($getOwnGetter(object, key) === undefined) return '[Setter]';
  return $getOwnSetter(object, key) === undefined ? '[Getter]' : '[Getter/Setter]';
};

const appendElements = (context, array, keys, items) => {
  let index = 0;
  for (let i = 0; index < array.length && items.length < INSPECT_MAX_ITEMS;) {
    const nextIndex = i < keys.length && isArrayIndexKey(keys[i]) ? +keys[i] : array.length;
    if (nextIndex > index) $push(items, `<${formatCount(nextIndex - index, 'empty item')}>`);
    else $push(items, formatProperty(context, array, keys[i++]));
    index = nextIndex > index ? nextIndex : index + 1;
  }
  if (index < array.length) $push(items, `... ${formatCount(array.length - index, 'more item')}`);
};

const appendInternalEntries = (context, object, items) => {
  const objectClass = $getClass(object);
  if (objectClass === $CLASS_MAP || objectClass === $CLASS_SET) {
    let count = 0;
    $call(objectClass === $CLASS_MAP ? mapForEach : setForEach, object, (value, key) => {
      if (count++ >= INSPECT_MAX_ITEMS) return;
      const keyPrefix = objectClass === $CLASS_MAP ? `${formatValue(context, key)} => ` : '';
      $push(items, keyPrefix + formatValue(context, value));
    });
    if (count > INSPECT_MAX_ITEMS)
      $push(items, `... ${formatCount(count - INSPECT_MAX_ITEMS, 'more item')}`);
  } else if (objectClass === $CLASS_WEAK_MAP || objectClass === $CLASS_WEAK_SET) {
    $push(items, '<items unknown>');
  } else if (object.$promiseState === PENDING) {
    $push(items, '<pending>');
  } else if (isPromise(object)) {
    const statePrefix = object.$promiseState === REJECTED ? '<rejected> ' : '';
    $push(items, statePrefix + formatValue(context, object.$result));
  }
};

// Groups `items` into aligned columns and returns the rows, or `items` itself if they are too wide.
const groupIntoColumns = (items, indent, alignsRight) => {
  const count = items.length > INSPECT_MAX_ITEMS ? items.length - 1 : items.length;
  let totalWidth = 0;
  let maxItemWidth = 0;
  for (let i = 0; i < count; i++) {
    totalWidth += items[i].length + 2;
    if (items[i].length + 2 > maxItemWidth) maxItemWidth = items[i].length + 2;
  }
  if (
    maxItemWidth * 3 + indent >= INSPECT_LINE_WIDTH ||
    (totalWidth / maxItemWidth <= 5 && maxItemWidth > 8)
  )
    return items;
  const biasedWidth = maxItemWidth - 3 - (maxItemWidth - totalWidth / items.length) ** 0.5;
  const columnWidth = biasedWidth > 1 ? biasedWidth : 1;
  let columnCount = $toInteger((2.5 * columnWidth * count) ** 0.5 / columnWidth + 0.5);
  while (columnCount > 12 || columnCount * maxItemWidth > INSPECT_LINE_WIDTH - indent)
    columnCount--;
  if (columnCount <= 1) return items;

  const widths = [];
  for (let i = 0; i < count; i++) {
    if (i < columnCount) $push(widths, 0);
    if (items[i].length > widths[i % columnCount]) widths[i % columnCount] = items[i].length;
  }
  const rows = [];
  for (let i = 0; i < count; i++) {
    const padding = makePadding(widths[i % columnCount] - items[i].length);
    const isLastInRow = i === count - 1 || i % columnCount === columnCount - 1;
    let text = isLastInRow ? items[i] : `${items[i]}, `;
    text = alignsRight ? padding + text : isLastInRow ? text : text + padding;
    if (i % columnCount === 0) $push(rows, text);
    else rows[rows.length - 1] += text;
  }
  if (count < items.length) $push(rows, items[count]);
  return rows;
};

const formatItems = (items, openingText, closingText, indent, allowsSingleLine) => {
  if (items.length === 0) return openingText + closingText;
  const line = joinList(items, ', ');
  const fitsLineWidth = line.length + indent + openingText.length + 12 <= INSPECT_LINE_WIDTH;
  if (allowsSingleLine && fitsLineWidth && !containsSubstring(openingText + line, '\n'))
    return `${openingText} ${line} ${closingText}`;
  const lineBreak = `\n${makePadding(indent)}`;
  return `${openingText}${lineBreak}  ${joinList(items, `,${lineBreak}  `)}${lineBreak}${closingText}`;
};

const getCollectionSize = (object) => {
  if ($getClass(object) === $CLASS_MAP) return $call($mapSize, object);
  return $getClass(object) === $CLASS_SET ? $call($setSize, object) : undefined;
};

const formatPrefix = (object, name, isArrayLike) => {
  if ($isArguments(object)) return '[Arguments] ';
  const count = isArrayLike ? object.length : getCollectionSize(object);
  const size = count === undefined ? '' : `(${count})`;
  const tag = $getDataProperty(object, $toStringTag);
  const tagText = typeof tag === 'string' && tag !== name ? `[${tag}] ` : '';
  if (name === (isArrayLike ? 'Array' : 'Object') && tagText === '') return '';
  return `${name}${size} ${tagText}`;
};

const formatObject = (context, object) => {
  const depth = context.ancestors.length;
  const name =
    $getPrototype(object) === null
      ? '[Object: null prototype]'
      : getFunctionName($getDataProperty(object, 'constructor')) || 'Object';
  const isArrayLike = $isArray(object) || $isTypedArray(object);
  const hidesIndexes = isArrayLike || $getClass(object) === $CLASS_STRING;
  const keys = $listOwnKeys(
    object,
    ALL_KEYS | ONLY_ENUMERABLE | (hidesIndexes ? LIMIT_ELEMENT_KEYS : 0),
  );
  const specialText = formatSpecialObject(object, name, 2 * depth);
  const items = [];
  if (depth > context.maxDepth) {
    if (keys.length > 0 || getCollectionSize(object) > 0 || isPromise(object))
      return name[0] === '[' ? name : `[${name}]`;
  } else if (keys.length > 0 || specialText === undefined) {
    context.lastDepth = depth;
  }

  $push(context.ancestors, object);
  if (isArrayLike) appendElements(context, object, keys, items);
  else appendInternalEntries(context, object, items);
  for (let i = 0; i < keys.length; i++)
    if (!hidesIndexes || !isArrayIndexKey(keys[i]))
      $push(items, `${formatKey(keys[i])}: ${formatProperty(context, object, keys[i])}`);
  $listPop(context.ancestors);

  if (specialText !== undefined && items.length === 0) return specialText;
  const referenceId = findListIndex(context.circularObjects, object) + 1;
  const prefix =
    specialText === undefined ? formatPrefix(object, name, isArrayLike) : `${specialText} `;
  const openingText = `${referenceId ? `<ref *${referenceId}> ` : ''}${prefix}${isArrayLike ? '[' : '{'}`;
  let rows = items;
  if (isArrayLike && items.length > 6) {
    let isNumeric = true;
    for (let i = 0; i < items.length; i++) {
      const element = $getDataProperty(object, i);
      isNumeric &&= typeof element === 'number' || typeof element === 'bigint';
    }
    rows = groupIntoColumns(items, 2 * depth, isNumeric);
  }
  const allowsSingleLine = rows.length === items.length && context.lastDepth - depth < 3;
  return formatItems(rows, openingText, isArrayLike ? ']' : '}', 2 * depth, allowsSingleLine);
};

const findListIndex = (list, value) => $call($arrayIndexOf, list, value);

const formatValue = (context, value) => {
  if (!$isObject(value)) return formatPrimitive(value);
  if (isProxy(value) && !value.$isNamespace)
    return value.$value === null
      ? '<Revoked Proxy>'
      : `Proxy(${formatValue(context, value.$value)})`;
  if (findListIndex(context.ancestors, value) < 0) return formatObject(context, value);
  if (findListIndex(context.circularObjects, value) < 0) $push(context.circularObjects, value);
  return `[Circular *${findListIndex(context.circularObjects, value) + 1}]`;
};

const inspectValue = (value, maxDepth = INSPECT_MAX_DEPTH) =>
  typeof value === 'string'
    ? value
    : formatValue({ ancestors: [], circularObjects: [], lastDepth: 0, maxDepth }, value);

// Formats `value` with its toString method if it is a plain object that overrides it, as pre-class
// error types do; otherwise with inspectValue().
const formatOrInspect = (value, maxDepth) => {
  const toString =
    $getClass(value) === $CLASS_PLAIN ? $getDataProperty(value, 'toString') : undefined;
  return (toString ?? objectToString) === objectToString
    ? inspectValue(value, maxDepth)
    : `${value}`;
};

// Formats `value` for the directive `%specifier`. Returns undefined if `specifier` is unknown.
const formatDirective = (specifier, value) => {
  if (typeof value === 'bigint' && (specifier === 'd' || specifier === 'i')) specifier = 's';
  switch (specifier) {
    case 's':
      return formatOrInspect(value, 0);
    case 'd':
      return inspectValue(typeof value === 'symbol' ? 0 / 0 : +value);
    case 'i':
      return inspectValue($parseInt(toText(value)));
    case 'f':
      return inspectValue($parseFloat(toText(value)));
    case 'j':
      return `${globalThis.JSON.stringify(value)}`;
    case 'o':
    case 'O':
      return typeof value === 'string' ? quoteText(value) : inspectValue(value);
    case 'c':
      return '';
    default:
      return undefined;
  }
};

const formatLine = (values) => {
  if (values.length === 0) return '';
  const format = values[0];
  let line = '';
  let valueIndex = 1;
  if (typeof format !== 'string' || values.length === 1) line = inspectValue(format);
  else
    for (let i = 0; i < format.length; i++) {
      const specifier = format[i] === '%' && i + 1 < format.length ? format[i + 1] : '';
      const text =
        valueIndex < values.length ? formatDirective(specifier, values[valueIndex]) : undefined;
      line += text ?? format[i];
      if (text !== undefined) valueIndex++;
      if (text !== undefined || specifier === '%') i++;
    }
  for (; valueIndex < values.length; valueIndex++) line += ` ${inspectValue(values[valueIndex])}`;
  return line;
};
