// The compiler omits the arguments object, or its aliasing of parameters, only where that is
// unobservable.

function readArgumentCount(a) {
  return (() => arguments.length)() + a;
}
print(readArgumentCount(10, 0, 0)); // expect: 13

function assignParameters(a, b) {
  a = b = 5;
  return `${arguments[0]} ${arguments[1]}`;
}
print(assignParameters(1)); // expect: 5 undefined

function passArgumentsObject(a) {
  Array.prototype.fill.call(arguments, 7);
  return a;
}
print(passArgumentsObject(1)); // expect: 7

function callThroughArguments(a, b) {
  arguments[0]();
  return b;
}
print(
  callThroughArguments(function () {
    this[1] = 'changed';
  }, 'original'),
); // expect: changed

function assignArgumentsLength() {
  arguments.length = 9;
  return arguments.length;
}
print(assignArgumentsLength()); // expect: 9

function assignDuplicateParameter(a, a) {
  a = 3;
  return `${arguments[0]} ${arguments[1]}`;
}
print(assignDuplicateParameter(1, 2)); // expect: 1 3

function redeclareArguments() {
  var originalLength = arguments.length;
  var arguments = 'text';
  return `${originalLength} ${arguments.length}`;
}
print(redeclareArguments(1)); // expect: 1 4

function assignNonSimpleParameter(a, b = 0) {
  a = 2;
  return arguments[0] + b;
}
print(assignNonSimpleParameter(1)); // expect: 1
