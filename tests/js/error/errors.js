const error = new RangeError('bad', { cause: 1 });
print(error, error.cause, error instanceof Error, Object.keys(error).length); // expect: RangeError: bad 1 true 0
print(TypeError().stack.split('\n')[0], Object.getPrototypeOf(URIError) === Error); // expect: TypeError true
print(new AggregateError(new Set([1, 2]), 'many').errors); // expect: 1,2

function captureStackLines() {
  const target = { name: 'Custom', message: 'text' };
  Error.captureStackTrace(target);
  return target.stack.split('\n');
}
print(captureStackLines()[0], captureStackLines()[1].includes('captureStackLines')); // expect: Custom: text true

class ParseError extends Error {
  name = 'ParseError';
}
throw new ParseError('unexpected end of input'); // expect error: ParseError: unexpected end of input
