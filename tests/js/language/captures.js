// Closures capture immutable variables by value. Each case fails if a variable is copied before its
// last assignment.

function assignAfterCapture() {
  let value = 1;
  const readValue = () => value;
  value = 2;
  return readValue();
}
print(assignAfterCapture()); // expect: 2

function assignInLoop() {
  const readers = [];
  var value;
  for (let i = 0; i < 3; i++) {
    value = i;
    readers.push(() => value);
  }
  return readers.map((readValue) => readValue()).join();
}
print(assignInLoop()); // expect: 2,2,2

function hoistInBlock() {
  'use strict';
  let value = 1;
  {
    const hoistedReader = readValue;
    value = 2;
    function readValue() {
      return value;
    }
    return hoistedReader();
  }
}
print(hoistInBlock()); // expect: 2

function hoistTransitively() {
  const hoistedFunction = callInner;
  const value = [3];
  function readInner() {
    return value[0];
  }
  function callInner() {
    return readInner();
  }
  return hoistedFunction();
}
print(hoistTransitively()); // expect: 3

function reassignOwnName() {
  function getSelf() {
    return getSelf;
  }
  const original = getSelf;
  getSelf = 'replaced';
  return original();
}
print(reassignOwnName()); // expect: replaced

function capturePerIteration() {
  const readers = [];
  for (let i = 0; i < 3; i++) readers.push(() => i);
  for (let i = 0; i < 4; i++) readers.push(() => i) && i++;
  for (let i = 0; i < 2; readers.push(() => i), i++);
  for (let i = 0, readInitialBinding = () => i; i < 2; i++) readers.push(readInitialBinding);
  for (const key in { a: 0, b: 0 }) readers.push(() => key);
  for (let [item] of [[7], [8]]) readers.push(() => item++);
  return readers.map((readValue) => readValue()).join();
}
print(capturePerIteration()); // expect: 0,1,2,1,3,1,2,0,0,a,b,7,8

function assignInComputedKey() {
  let value = 1;
  class Reader {
    readValue() {
      return value;
    }
    [(value = 2)]() {}
  }
  return new Reader().readValue();
}
print(assignInComputedKey()); // expect: 2

function shadowParameterInBody(value, readValue = () => value) {
  var value;
  const initialValue = value;
  value = 2;
  return [initialValue, value, readValue()].join();
}
print(shadowParameterInBody(1)); // expect: 1,2,1

function declareFunctionTwice(shadowed) {
  const results = [getVersion(), typeof shadowed, typeof runInBlock];
  function getVersion() {
    return 1;
  }
  function getVersion() {
    return 2;
  }
  function shadowed() {}
  {
    function runInBlock() {}
  }
  return [...results, typeof runInBlock].join();
}
print(declareFunctionTwice(0)); // expect: 2,function,undefined,function
