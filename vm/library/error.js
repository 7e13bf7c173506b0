// Error and its subclasses.

const joinErrorText = (name, message) =>
  name === '' ? message : message === '' ? name : `${name}: ${message}`;

// Returns the first line of `error.stack`. Reads `error.name` without calling a getter.
const formatErrorHeader = (error, message) => {
  const name = $getDataProperty(error, 'name');
  return joinErrorText(
    typeof name === 'string' ? name : 'Error',
    typeof message === 'string' ? message : '',
  );
};

// The stack trace omits the constructors up to `newTarget`, which may be undefined.
const newError = (prototype, message, options, newTarget) => {
  const error = $newObjectWithClass(prototype, $CLASS_ERROR, undefined);
  const text = message === undefined ? undefined : `${message}`;
  $defineValue(error, 'stack', formatErrorHeader(error, text) + $getStackTrace(newTarget), METHOD);
  if (text !== undefined) $defineValue(error, 'message', text, METHOD);
  if ($isObject(options) && 'cause' in options) $defineValue(error, 'cause', options.cause, METHOD);
  return error;
};

const defineError = (name, constructor, prototype) => {
  $defineValue(constructor, 'name', name, CONFIGURABLE);
  defineConstructor(constructor, prototype);
  $defineValue(prototype, 'name', name, METHOD);
  $defineValue(prototype, 'message', '', METHOD);
  return constructor;
};

const createErrorConstructor = (prototype) =>
  function (message, options = undefined) {
    const instancePrototype =
      new.target === undefined ? prototype : resolvePrototype(new.target, prototype);
    return newError(instancePrototype, message, options, new.target);
  };

const ErrorPrototype = $newObject(ObjectPrototype);
const Error = defineError('Error', createErrorConstructor(ErrorPrototype), ErrorPrototype);

Error.stackTraceLimit = 10;

const defineErrorSubclass = (name, makeConstructor = createErrorConstructor) => {
  const prototype = $newObject(ErrorPrototype);
  const constructor = makeConstructor(prototype);
  $setPrototype(constructor, Error);
  return defineError(name, constructor, prototype);
};

const TypeError = defineErrorSubclass('TypeError');
const RangeError = defineErrorSubclass('RangeError');
const ReferenceError = defineErrorSubclass('ReferenceError');
const SyntaxError = defineErrorSubclass('SyntaxError');
const URIError = defineErrorSubclass('URIError');
const InternalError = defineErrorSubclass('InternalError');
defineErrorSubclass('EvalError');

const errorPrototypes = [
  ErrorPrototype,
  TypeError.prototype,
  RangeError.prototype,
  ReferenceError.prototype,
  SyntaxError.prototype,
  URIError.prototype,
  InternalError.prototype,
];

// Throws an Error named `name`, where a browser throws a DOMException.
const throwNamedError = (name, message) => {
  const error = new Error(message);
  $defineValue(error, 'name', name, METHOD);
  throw error;
};

const newAggregateError = (errors, message) => {
  const error = newError(AggregateError.prototype, message, undefined);
  $defineValue(error, 'errors', errors, METHOD);
  return error;
};

const AggregateError = defineErrorSubclass(
  'AggregateError',
  (prototype) =>
    function (errors, message, options = undefined) {
      const instancePrototype =
        new.target === undefined ? prototype : resolvePrototype(new.target, prototype);
      const error = newError(instancePrototype, message, options, new.target);
      $defineValue(error, 'errors', [...errors], METHOD);
      return error;
    },
);

defineMethods(ErrorPrototype, {
  toString() {
    const name = requireObject(this).name;
    const nameText = name === undefined ? 'Error' : `${name}`;
    const message = this.message;
    return joinErrorText(nameText, message === undefined ? '' : `${message}`);
  },
});

defineMethods(Error, {
  captureStackTrace(object, topFunction) {
    const header = formatErrorHeader(requireObject(object), $getDataProperty(object, 'message'));
    const stack = header + $getStackTrace(topFunction);
    definePropertyOrThrow(object, 'stack', newDataDescriptor(stack, METHOD));
  },
});
