// Date. The local time zone is UTC, and every run starts at START_TIME_MS.

const DatePrototype = {};
const START_TIME_MS = 1704067200000; // 2024-01-01
const DATE_FIELDS = [
  'FullYear',
  'Month',
  'Date',
  'Hours',
  'Minutes',
  'Seconds',
  'Milliseconds',
  'Day',
];
const DATE_FORMAT = '@3a @3b @2d @4Y';
const TIME_FORMAT = '@2H:@2M:@2S GMT+0000 (Coordinated Universal Time)';
const LOCALE_DATE_FORMAT = '@1m/@1d/@1Y';
const LOCALE_TIME_FORMAT = '@1I:@2M:@2S @2p';

const getCurrentTime = () => START_TIME_MS + $mathFloor(getClockTime());

const getTimeValue = (date) =>
  $getClass(date) === $CLASS_DATE
    ? date.$value
    : throwTypeError(`${$describeValue(date)} is not a Date`);

const formatTime = (time, format) => (time === time ? $dateFormat(time, format) : 'Invalid Date');

const toFullYear = (year) => (year > -1 && year < 100 ? 1900 + $toInteger(year) : year);

const convertFieldsToTime = (args) => {
  const fields = [0 / 0, 0, 1, 0, 0, 0, 0];
  for (let i = 0; i < args.length && i < fields.length; i++) fields[i] = +args[i];
  fields[0] = toFullYear(fields[0]);
  return $dateMake(fields);
};

const convertValueToTime = (value) => {
  if ($getClass(value) === $CLASS_DATE) return value.$value;
  const primitive = toPrimitive(value, 'default');
  return typeof primitive === 'string' ? $dateParse(primitive) : $dateClip(primitive);
};

function Date(...args) {
  if (new.target === undefined)
    return formatTime(getCurrentTime(), `${DATE_FORMAT} ${TIME_FORMAT}`);
  let time;
  if (args.length === 0) time = getCurrentTime();
  else time = args.length === 1 ? convertValueToTime(args[0]) : convertFieldsToTime(args);
  return $newObjectWithClass(resolvePrototype(new.target, DatePrototype), $CLASS_DATE, time);
}
$defineValue(Date, 'length', 7, CONFIGURABLE);
defineConstructor(Date, DatePrototype);

defineNative(Date, 'parse', 1, $dateParse);
defineMethods(Date, { now: () => getCurrentTime(), UTC: (...args) => convertFieldsToTime(args) });
$defineValue(Date.UTC, 'length', 7, CONFIGURABLE);

// Sets up to `maxFieldCount` fields of `date` from `args`, starting at index `firstField` of
// DATE_FIELDS. Returns the new time value.
const setDateFields = (date, firstField, maxFieldCount, args) => {
  let time = getTimeValue(date);
  if (firstField === 0 && time !== time) time = 0;
  const fields = $dateListFields(time === time ? time : 0);
  fields[firstField] = 0 / 0;
  for (let i = 0; i < maxFieldCount && i < args.length; i++) fields[firstField + i] = +args[i];
  return time === time ? (date.$value = $dateMake(fields)) : time;
};

for (let i = 0; i < 2 * DATE_FIELDS.length; i++) {
  const fieldIndex = i >> 1;
  const name = i & 1 ? `UTC${DATE_FIELDS[fieldIndex]}` : DATE_FIELDS[fieldIndex];
  const maxFieldCount = (fieldIndex < 3 ? 3 : 7) - fieldIndex;
  defineMethods(DatePrototype, {
    [`get${name}`]() {
      return $dateGetField(getTimeValue(this), fieldIndex);
    },
  });
  if (maxFieldCount === 0) continue;
  defineMethods(DatePrototype, {
    [`set${name}`](...args) {
      return setDateFields(this, fieldIndex, maxFieldCount, args);
    },
  });
  $defineValue(DatePrototype[`set${name}`], 'length', maxFieldCount, CONFIGURABLE);
}

{
  const defineFormatMethod = (name, format, isLocalized) =>
    defineMethods(DatePrototype, {
      [name](locale = undefined, options = undefined) {
        if (isLocalized) $requireDefaultLocale(locale, options);
        return formatTime(getTimeValue(this), format);
      },
    });
  defineFormatMethod('toString', `${DATE_FORMAT} ${TIME_FORMAT}`, false);
  defineFormatMethod('toDateString', DATE_FORMAT, false);
  defineFormatMethod('toTimeString', TIME_FORMAT, false);
  defineFormatMethod('toUTCString', '@3a, @2d @3b @4Y @2H:@2M:@2S GMT', false);
  defineFormatMethod('toLocaleString', `${LOCALE_DATE_FORMAT}, ${LOCALE_TIME_FORMAT}`, true);
  defineFormatMethod('toLocaleDateString', LOCALE_DATE_FORMAT, true);
  defineFormatMethod('toLocaleTimeString', LOCALE_TIME_FORMAT, true);
}

defineMethods(DatePrototype, {
  getTime() {
    return getTimeValue(this);
  },
  getTimezoneOffset() {
    return getTimeValue(this) - getTimeValue(this);
  },
  getYear() {
    return $dateGetField(getTimeValue(this), 0) - 1900;
  },
  setTime(time) {
    getTimeValue(this);
    return (this.$value = $dateClip(time));
  },
  setYear(year) {
    const time = getTimeValue(this);
    const args = [toFullYear(+year)];
    this.$value = time;
    return setDateFields(this, 0, 1, args);
  },
  toGMTString: DatePrototype.toUTCString,
  toISOString() {
    const time = getTimeValue(this);
    if (time !== time) throwRangeError('Invalid time value');
    return $dateFormat(time, '@4X-@2m-@2dT@2H:@2M:@2S.@3LZ');
  },
  toJSON(_key) {
    const object = $toObject(this);
    const time = toPrimitive(object, 'number');
    return typeof time === 'number' && !$isFinite(time) ? null : object.toISOString();
  },
  valueOf() {
    return getTimeValue(this);
  },
  [$toPrimitive](hint) {
    requireObject(this);
    if (hint !== 'number' && hint !== 'string' && hint !== 'default')
      throwTypeError('Invalid hint');
    return ordinaryToPrimitive(this, hint === 'number' ? hint : 'string');
  },
});
$defineValue(DatePrototype, $toPrimitive, DatePrototype[$toPrimitive], CONFIGURABLE);
