// Number, BigInt and Math.

const NumberPrototype = $newObjectWithClass(ObjectPrototype, $CLASS_NUMBER, 0);

function Number(value) {
  if (new.target === undefined) {
    if (typeof value === 'string') return +value;
    if (typeof value === 'number') return value;
  }
  const number = arguments.length > 0 ? $convertToNumber(value) : 0;
  if (new.target === undefined) return number;
  return $newObjectWithClass(resolvePrototype(new.target, NumberPrototype), $CLASS_NUMBER, number);
}
defineConstructor(Number, NumberPrototype);

const defineConstants = (target, constants) => {
  for (const name in constants) $defineValue(target, name, constants[name], 0);
};

defineConstants(Number, {
  EPSILON: 2 ** -52,
  MAX_SAFE_INTEGER,
  MAX_VALUE: 1.7976931348623157e308,
  MIN_SAFE_INTEGER: -MAX_SAFE_INTEGER,
  MIN_VALUE: 5e-324,
  NaN: 0 / 0,
  NEGATIVE_INFINITY: -1 / 0,
  POSITIVE_INFINITY: 1 / 0,
});

defineNative(globalThis, 'isFinite', 1, $isFinite);
defineNative(globalThis, 'isNaN', 1, $isNaN);
defineNative(globalThis, 'parseFloat', 1, $parseFloat);
defineNative(globalThis, 'parseInt', 2, $parseInt);

defineNative(Number, 'isInteger', 1, $isInteger);
defineMethods(Number, {
  isFinite: (value) => typeof value === 'number' && value - value === 0,
  isNaN: (value) => value !== value,
  isSafeInteger: (value) => $isInteger(value) && $mathAbs(value) <= MAX_SAFE_INTEGER,
  parseFloat: $parseFloat,
  parseInt: $parseInt,
});

defineNative(NumberPrototype, 'toExponential', 1, $numberToExponential);
defineNative(NumberPrototype, 'toFixed', 1, $numberToFixed);
defineNative(NumberPrototype, 'toLocaleString', 0, $numberToLocaleString);
defineNative(NumberPrototype, 'toPrecision', 1, $numberToPrecision);
defineNative(NumberPrototype, 'toString', 1, $numberToString);
defineNative(NumberPrototype, 'valueOf', 0, $numberValueOf);

const BigIntPrototype = {};

function BigInt(value) {
  if (new.target !== undefined) throwTypeError('BigInt is not a constructor');
  return $convertToBigInt(value);
}
defineConstructor(BigInt, BigIntPrototype);
defineTag(BigIntPrototype, 'BigInt');
defineNative(BigInt, 'asIntN', 2, $bigintAsIntN);
defineNative(BigInt, 'asUintN', 2, $bigintAsUintN);
defineNative(BigIntPrototype, 'toLocaleString', 0, $bigintToLocaleString);
defineNative(BigIntPrototype, 'toString', 0, $bigintToString);
defineNative(BigIntPrototype, 'valueOf', 0, $bigintValueOf);

const Math = {};
defineGlobal('Math', Math);
defineTag(Math, 'Math');

defineConstants(Math, {
  E: 2.718281828459045,
  LN10: 2.302585092994046,
  LN2: 0.6931471805599453,
  LOG10E: 0.4342944819032518,
  LOG2E: 1.4426950408889634,
  PI: 3.141592653589793,
  SQRT1_2: 0.7071067811865476,
  SQRT2: 1.4142135623730951,
});

defineNative(Math, 'abs', 1, $mathAbs);
defineNative(Math, 'acos', 1, $mathAcos);
defineNative(Math, 'acosh', 1, $mathAcosh);
defineNative(Math, 'asin', 1, $mathAsin);
defineNative(Math, 'asinh', 1, $mathAsinh);
defineNative(Math, 'atan', 1, $mathAtan);
defineNative(Math, 'atan2', 2, $mathAtan2);
defineNative(Math, 'atanh', 1, $mathAtanh);
defineNative(Math, 'cbrt', 1, $mathCbrt);
defineNative(Math, 'ceil', 1, $mathCeil);
defineNative(Math, 'clz32', 1, $mathClz32);
defineNative(Math, 'cos', 1, $mathCos);
defineNative(Math, 'cosh', 1, $mathCosh);
defineNative(Math, 'exp', 1, $mathExp);
defineNative(Math, 'expm1', 1, $mathExpm1);
defineNative(Math, 'f16round', 1, $mathF16round);
defineNative(Math, 'floor', 1, $mathFloor);
defineNative(Math, 'fround', 1, $mathFround);
defineNative(Math, 'hypot', 2, $mathHypot);
defineNative(Math, 'imul', 2, $mathImul);
defineNative(Math, 'log', 1, $mathLog);
defineNative(Math, 'log10', 1, $mathLog10);
defineNative(Math, 'log1p', 1, $mathLog1p);
defineNative(Math, 'log2', 1, $mathLog2);
defineNative(Math, 'max', 2, $mathMax);
defineNative(Math, 'min', 2, $mathMin);
defineNative(Math, 'pow', 2, $mathPow);
defineNative(Math, 'random', 0, $mathRandom);
defineNative(Math, 'round', 1, $mathRound);
defineNative(Math, 'sign', 1, $mathSign);
defineNative(Math, 'sin', 1, $mathSin);
defineNative(Math, 'sinh', 1, $mathSinh);
defineNative(Math, 'sqrt', 1, $mathSqrt);
defineNative(Math, 'tan', 1, $mathTan);
defineNative(Math, 'tanh', 1, $mathTanh);
defineNative(Math, 'trunc', 1, $mathTrunc);
