// In a cycle, functions are initialized before any module runs, and other bindings are not.
import { observations, readLate } from './imports/cycle.mjs';

const constant = 1;
export function readConstant() {
  return constant;
}
export function hoisted() {
  return 'hoisted';
}
export let late = 'initialized';
print(observations, readLate()); // expect: hoisted,ReferenceError,ReferenceError initialized
