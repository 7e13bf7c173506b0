#!/usr/bin/env node
// Differential test of the compiler against node. The random programs use five variable names,
// which are declared in every way and captured, shadowed and assigned inside expressions, loops and
// finally blocks.
//
//     tests/external/differential.js GCLAB FIRST_SEED COUNT [OPTIONS OF gclab run]
//
// Known rare mismatch, a bug in node: it hoists a function out of a block whose enclosing block
// declares a function of the same name, which Annex B forbids.
'use strict';

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const vm = require('node:vm');
const { exitWithError } = require('./exit.js');

const PROGRAMS_PER_SEED = 40;

// `consumeFuel` bounds every loop and recursion. `deferCall` queues a closure to be called after
// the program has returned.
const harness = `
var trace, fuel, deferredCalls;
const formatValue = (v) => (typeof v === 'object' || typeof v === 'function' ? typeof v : \`\${v}\`.slice(0, 20));
const logValue = (v) => (trace.push(formatValue(v)), v);
const consumeFuel = () => --fuel > 0 && fuel % 4 !== 0;
const tryCall = (f) => { try { return logValue(f()); } catch (e) { return logValue(e instanceof Error ? e.name : e); } };
const deferCall = (f) => (deferredCalls.push(f), f);
const makeIterable = (...list) => ({ [Symbol.iterator]: () => ({
  next: () => ({ done: !list.length, value: list.shift() }), return: () => (logValue('close'), {}) }) });
const runGenerator = (g) => { logValue(g.next().value); logValue(g.next(7).value); return g[consumeFuel() ? 'return' : 'throw'](8).value; };
function runProgram(program) {
  trace = []; deferredCalls = []; fuel = 60;
  tryCall(() => program(1, 2));
  deferredCalls.slice().forEach(tryCall);
  print(trace.join());
}
Error.prototype.toString = function () { return this.name; };
Function.prototype.toString = () => 'f';
`;

const wrapInTryCatch = (statement) => `try { ${statement} } catch { logValue("threw"); }`;

function createProgramGenerator(seed) {
  let randomState = Math.imul(seed + 1, 0x9e3779b1) || 1;
  const getRandomInt = (limit) => {
    randomState ^= randomState << 13;
    randomState ^= randomState >>> 17;
    randomState ^= randomState << 5;
    return (randomState >>> 0) % limit;
  };
  const pickRandom = (list) => list[getRandomInt(list.length)];
  const pickToken = (tokens) => pickRandom(tokens.split(' '));
  const makeList = (maxCount, makeItem, separator) =>
    Array.from({ length: 1 + getRandomInt(maxCount) }, makeItem).join(separator);
  const pickName = () => pickToken('a b c d e');
  const pickKeyword = () => pickToken('var let let const');
  const makeParameters = (context) =>
    pickRandom([
      () => '',
      pickName,
      () => 'a, b',
      () => `${pickName()} = ${makeExpression(context)}, ${pickName()}`,
    ])();
  const enterFunction = (context, overrides) => ({ depth: context.depth + 1, ...overrides });
  const enterNested = (context, overrides) => ({
    ...context,
    depth: context.depth + 1,
    ...overrides,
  });
  const makeBody = (context, overrides) =>
    `{ ${makeStatements(enterFunction(context, overrides))} }`;

  function makeExpression(context) {
    const makeOperand = () => makeExpression(enterNested(context));
    const leaves = [
      pickName,
      pickName,
      pickName,
      () => `${getRandomInt(4)}`,
      () => pickToken('"s" null undefined 1.5 this.p'),
    ];
    if (context.depth > 5 || getRandomInt(3) === 0) return pickRandom(leaves)();
    return pickRandom([
      () => `logValue(${makeOperand()})`,
      () => `(${makeOperand()} ${pickToken('+ + - * & < >= === != && || ?? ,')} ${makeOperand()})`,
      () => `(${pickName()} ${pickToken('= = = += -= ||= &&= ??=')} ${makeOperand()})`,
      () => pickRandom([`${pickName()}++`, `(--${pickName()})`, `(typeof ${pickName()})`]),
      () => `(${makeOperand()} ? ${makeOperand()} : ${makeOperand()})`,
      () => `(!${makeOperand()})`,
      () => `[${makeOperand()}, ${pickToken('...[] 0')}, ${makeOperand()}][${makeOperand()} & 2]`,
      () => `({ p: ${makeOperand()}, [${makeOperand()}]: ${makeOperand()} }).p`,
      () => `([1, 2][${makeOperand()} & 1] ${pickToken('= +=')} ${makeOperand()})`,
      () =>
        `([${pickName()}, ${pickName()} = ${makeOperand()}] = ${pickToken('makeIterable Array.of')}(${makeOperand()}))`,
      () =>
        `({ p: ${pickName()}, q: ${pickName()} = ${makeOperand()} } = { p: ${makeOperand()} }).p`,
      () => `${pickToken('deferCall tryCall')}(() => ${makeExpression(enterFunction(context))})`,
      () =>
        `${pickToken('deferCall tryCall')}(function ${pickToken('a b f')}(${makeParameters(enterFunction(context))}) ${makeBody(context)})`,
      () => `(consumeFuel() && ${pickName()}?.(${makeOperand()}))`,
      () => `tryCall(() => consumeFuel() && ${pickName()}())`,
      () => `runGenerator((function* () ${makeBody(context, { isInGenerator: true })}).call(this))`,
      () =>
        `deferCall(class ${pickName()} { static [${makeOperand()}] = ${pickName()}; static p() { return ${pickName()} } }.p)`,
      () =>
        context.isInGenerator
          ? `(yield ${makeOperand()})`
          : pickToken('arguments[0] arguments.length (arguments[1]=9)'),
    ])();
  }

  function makeStatement(context) {
    const makeOperand = () => makeExpression(enterNested(context));
    const makeBlock = (overrides) => `{ ${makeStatements(enterNested(context, overrides))} }`;
    const makeLoopBody = () => makeBlock({ isInLoop: true });
    const simpleStatements = [
      () => `logValue(${makeOperand()});`,
      () => `${makeOperand()};`,
      () => `${pickKeyword()} ${pickName()} = ${makeOperand()};`,
      () => `${pickKeyword()} ${pickName()} = ${getRandomInt(9)};`,
      () => `deferCall(() => ${pickName()});`,
      () => `${pickName()} = fuel;`,
    ];
    if (context.depth > 2 || getRandomInt(2) === 0) return pickRandom(simpleStatements)();
    const loopVariable = pickName();
    return pickRandom([
      () =>
        `function ${pickName()}(${makeParameters(enterFunction(context))}) ${makeBody(context)}`,
      () => `function ${pickName()}() { return ${pickName()} }`,
      () => `{ deferCall(f); ${pickName()} = fuel; function f() { return ${pickName()} } }`,
      () => `${pickKeyword()} ${pickName()} = () => ${makeExpression(enterFunction(context))};`,
      () =>
        `${pickKeyword()} [${pickName()}, { p: ${pickName()} = ${makeOperand()} }] = makeIterable(${makeOperand()}, {}, 0);`,
      () => `if (${makeOperand()}) ${makeBlock()} else ${makeBlock()}`,
      () =>
        `for (${pickToken('var let')} ${loopVariable} = ${makeOperand()}; consumeFuel() && (${makeOperand()}, 1); ${loopVariable}++, ${makeOperand()}) ${makeLoopBody()}`,
      () =>
        `for (${pickRandom([pickKeyword(), ''])} ${pickName()} ${pickToken('of in')} ${pickToken('makeIterable Array.of')}(${makeOperand()}, 2)) ${makeLoopBody()}`,
      () => `do ${makeLoopBody()} while (consumeFuel());`,
      () => `try ${makeBlock()} catch (${pickName()}) ${makeBlock()}`,
      () => `try ${makeBlock()} ${pickRandom(['', 'catch {}'])} finally ${makeBlock()}`,
      () =>
        `switch (${makeOperand()}) { ${makeList(3, () => `case ${makeOperand()}: ${makeStatements(enterNested(context))}`, ' ')} default: ${makeStatement(enterNested(context))} }`,
      () => `l${context.depth}: ${makeBlock({ label: `l${context.depth}` })}`,
      () =>
        `if (${makeOperand()}) ${context.isInLoop ? pickToken('break continue') : `throw ${makeOperand()}`};`,
      () =>
        `if (${makeOperand()}) ${context.label ? `break ${context.label}` : `return ${makeOperand()}`};`,
    ])();
  }

  // Returns a list of random statements, omitting any that would redeclare a name.
  function makeStatements(context) {
    let list = '';
    for (let remainingCount = 2 + getRandomInt(4); remainingCount > 0; remainingCount--) {
      const statement = makeStatement(context);
      const extendedList = `${list}${getRandomInt(3) === 0 || /^(var|let|const|function)/.test(statement) ? statement : wrapInTryCatch(statement)}\n`;
      if (
        isValidSyntax(
          `"use strict"; (function* () { l0: l1: l2: l3: for (;;) { ${extendedList.replace(/\bl\d:/g, '')} } })`,
        )
      )
        list = extendedList;
    }
    return list;
  }

  return () => {
    const mode = pickRandom(['', '"use strict";']);
    return `runProgram(((c, d, e) => function (a, b) { ${mode}\n${makeStatements({ depth: 0 })}\nlogValue([a, b, c, d, e].map(formatValue).join()) }.bind({ p: 5 }))(3, 4, 5));`;
  };
}

function isValidSyntax(source) {
  try {
    return Boolean(new vm.Script(source));
  } catch {
    return false;
  }
}

const [gclabPath, firstSeed, seedCount, ...options] = process.argv.slice(2);
if (!(seedCount > 0))
  exitWithError(
    'usage: tests/external/differential.js GCLAB FIRST_SEED COUNT [OPTIONS OF gclab run]',
  );
const temporaryDirectory = fs.mkdtempSync(path.join(os.tmpdir(), 'differential-'));
const file = path.join(temporaryDirectory, 'programs.js');
let mismatchCount = 0;
for (let seed = Number(firstSeed); seed < Number(firstSeed) + Number(seedCount); seed++) {
  const programs = Array.from({ length: PROGRAMS_PER_SEED }, createProgramGenerator(seed)).filter(
    isValidSyntax,
  );
  const source = harness + programs.join('\n');
  const expected = [];
  vm.runInNewContext(source, { print: (line) => expected.push(line) });
  fs.writeFileSync(file, source);
  const { stdout, stderr } = spawnSync(gclabPath, ['run', ...options, file], { encoding: 'utf8' });
  const actual = stdout.split('\n');
  const index = expected.findIndex((line, i) => line !== actual[i]);
  if (index < 0) continue;
  mismatchCount++;
  console.log(
    `seed ${seed}\n${programs[index]}\nnode:  ${expected[index]}\ngclab: ${actual[index]}\n${stderr}`,
  );
}
fs.rmSync(temporaryDirectory, { recursive: true });
console.log(`${mismatchCount} of ${seedCount} seeds differ`);
process.exitCode = mismatchCount > 0 ? 1 : 0;
