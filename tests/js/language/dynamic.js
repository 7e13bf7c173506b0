// Indirect eval and the function constructors.

const indirectEval = eval;
print(
  indirectEval('1; var globalVar = 2'),
  globalVar,
  delete globalThis.globalVar,
  indirectEval(5),
); // expect: 1 2 true 5
print(
  indirectEval('"use strict"; var strictVar = 1; strictVar'),
  indirectEval('let local = 2; local'),
  typeof strictVar,
  typeof local,
); // expect: 1 2 undefined undefined
print(
  indirectEval('1; if (false) 2'),
  indirectEval('try { 3 } finally { 4 }'),
  indirectEval('for (var i = 0; i < 2; i++) i'),
); // expect: undefined 3 1

print(new Function('a', 'b = 2', 'return a + b')(1), JSON.stringify(`${Function('a', '')}`));
// expect: 3 "function anonymous(a\n) {\n\n}"
const GeneratorFunction = function* () {}.constructor;
print([...GeneratorFunction('n', 'yield n')(7)].join(), GeneratorFunction.name);
// expect: 7 GeneratorFunction
try {
  Function('/*', '*/) {');
} catch (error) {
  print(error.name); // expect: SyntaxError
}
