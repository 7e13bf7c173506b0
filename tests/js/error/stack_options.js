const listFrames = (error) => Array.from(error.stack.matchAll(/at (\w+) \(/g), (match) => match[1]);

function createError() {
  const error = {};
  Error.captureStackTrace(error, createError);
  return error;
}
class CustomError extends Error {}
function caller() {
  return [createError(), new CustomError()];
}
print(...caller().map(listFrames)); // expect: caller caller

const recurse = (depth) => (depth > 0 ? [recurse(depth - 1)][0] : new Error());
for (const limit of [0, 3, Infinity]) {
  Error.stackTraceLimit = limit;
  print(listFrames(recurse(20)).length);
}
// expect: 0
// expect: 3
// expect: 21
