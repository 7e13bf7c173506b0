#!/usr/bin/env node
// Differential test of regular expressions against node, on seeded random patterns and subjects.
//
//     tests/external/regexp-differential.js GCLAB FIRST_SEED COUNT [OPTIONS OF gclab run]
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const vm = require('node:vm');
const { exitWithError } = require('./exit.js');

const PATTERNS_PER_SEED = 2000;
const SUBJECTS_PER_PATTERN = 6;

const splitWords = (text) => text.trim().split(/\s+/);
const LETTERS = [...'aaaabbbcAB1 \n'];
const RARE_CHARACTERS = [...'skKSſ\u212aéÉßσςΣ\u2028_-\x7f😀\u{10400}\u{10428}', '\ud83d', '\ude00'];
const ESCAPES = splitWords(String.raw`\d \D \s \S \w \W \x61 \u0062 \n \cJ \0 \ud83d \ude00`);
const UNICODE_ESCAPES = splitWords(String.raw`\p{Lu} \P{Lu} \p{Ll} \P{L} \p{sc=Grek} \u{1F600}`);
const QUANTIFIERS = splitWords('* * * + + + ? ? {0} {1} {2} {0,2} {1,2} {2,} {2,3}');
const GROUP_PREFIXES = ['', '', '', '', ...splitWords('?: ?: ?: ?<x> ?<y> ?i: ?-i: ?ms: ?s-m:')];
const LOOKAROUND_PREFIXES = splitWords('?= ?! ?<= ?<!');
const SYNTAX_TOKENS = splitWords(String.raw`( ) [ ] [^ { } {1} {2,1} * ? | - -- && & ^ \ \k \k<x>
  \q{ \p \p{ \c \8 \1 \01 \u \u{ \x \- \b \B (?<x> (? (?i (?- (?<= (?= : > a b \d !! /`);

function createGenerator(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  let flags;
  const getRandom = (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
  const pickOne = (list) => list[getRandom(list.length)];
  const joinRandom = (min, max, generate, separator = '') =>
    Array.from({ length: min + getRandom(max - min + 1) }, generate).join(separator);
  const pickCharacter = (rarity) => pickOne(getRandom(rarity) ? LETTERS : RARE_CHARACTERS);
  const pickEscape = () => pickOne(/[uv]/.test(flags) && getRandom(2) ? UNICODE_ESCAPES : ESCAPES);

  // No string is a single letter, because node does not ignore its case as specified.
  const generateString = () =>
    getRandom(3) ? joinRandom(2, 3, () => pickCharacter(6)) : pickOne(['', '1']);

  function generateOperand(depth) {
    const choice = getRandom(flags.includes('v') ? 6 : 4);
    if (choice === 4 && depth > 0) return generateClass(depth - 1);
    if (choice === 5) return `\\q{${joinRandom(1, 3, generateString, '|')}}`;
    return choice === 0 ? pickEscape() : pickCharacter(4);
  }

  function generateClass(depth) {
    const operator = flags.includes('v') ? pickOne(['', '', '--', '&&']) : '';
    const generateItem = () =>
      operator || getRandom(4) ? generateOperand(depth) : pickOne(['a-c', 'A-Z', 'b-ſ', 'r-t']);
    return `[${getRandom(4) ? '' : '^'}${joinRandom(operator ? 2 : 0, 3, generateItem, operator)}]`;
  }

  function generateTerm(depth) {
    const choice = getRandom(depth > 0 ? 20 : 13);
    if (choice === 0) return pickOne(['^', '$', '\\b', '\\B']);
    if (choice >= 18) return `(${pickOne(LOOKAROUND_PREFIXES)}${generateDisjunction(depth - 1)})`;
    let atom = pickCharacter(8);
    if (choice >= 13) atom = `(${pickOne(GROUP_PREFIXES)}${generateDisjunction(depth - 1)})`;
    else if (choice === 1 && getRandom(2)) atom = pickOne(['\\1', '\\1', '\\2', '\\k<x>']);
    else if (choice === 2) atom = '.';
    else if (choice === 3) atom = pickEscape();
    else if (choice === 4 || choice === 5) atom = generateClass(2);
    return getRandom(5) < 2 ? atom + pickOne(QUANTIFIERS) + (getRandom(4) ? '' : '?') : atom;
  }

  function generateDisjunction(depth) {
    const generateAlternative = () => joinRandom(getRandom(8) ? 1 : 0, 3, () => generateTerm(depth));
    return joinRandom(1, getRandom(2) ? 1 : 3, generateAlternative, '|');
  }

  return () => {
    flags = [...'imsy'].filter(() => getRandom(4) === 0).join('') + pickOne(['', '', 'u', 'v']);
    const source = getRandom(6)
      ? generateDisjunction(getRandom(4))
      : joinRandom(1, 6, () => pickOne(SYNTAX_TOKENS));
    const subjects = Array.from({ length: SUBJECTS_PER_PATTERN }, (_, index) =>
      joinRandom(0, 9, () => pickCharacter(index % 2 ? 3 : 1000)),
    );
    return [source, flags, subjects];
  };
}

// Runs in both engines, and returns one line.
function runCase([source, flags, subjects]) {
  let regexp;
  try {
    regexp = new RegExp(source, `dg${flags}`);
  } catch (error) {
    return error.name;
  }
  // Against the specification, node also finds empty matches inside a surrogate pair.
  const isValidMatch = ({ input, index }) =>
    typeof gclab === 'object' || !/[uv]/.test(flags) || !(input.codePointAt(index - 1) > 0xffff);
  const formatMatch = (match) => `${match.indices.join('|')}${JSON.stringify(match.groups) ?? ''}`;
  const formatMatches = (subject) =>
    [...subject.matchAll(regexp)].filter(isValidMatch).map(formatMatch).join(' ');
  return subjects.map(formatMatches).join('; ');
}

const [gclab, firstSeed, seedCount, ...runOptions] = process.argv.slice(2);
if (!(seedCount > 0))
  exitWithError('usage: tests/external/regexp-differential.js GCLAB FIRST_SEED COUNT [OPTIONS]');
const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'gclab-regexp-'));
process.on('exit', () => fs.rmSync(directory, { recursive: true }));

let mismatchCount = 0;
let invalidCount = 0;
for (let seed = Number(firstSeed); seed < Number(firstSeed) + Number(seedCount); seed++) {
  const cases = Array.from({ length: PATTERNS_PER_SEED }, createGenerator(seed));
  const program = `${JSON.stringify(cases)}.map(${runCase})`;
  const file = path.join(directory, 'cases.js');
  fs.writeFileSync(file, `for (const line of ${program}) print(line);`);
  const actual = execFileSync(gclab, ['run', '--counter', 'none', ...runOptions, file], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  }).split('\n');
  vm.runInNewContext(program).forEach((expected, index) => {
    invalidCount += expected === 'SyntaxError';
    if (actual[index] === expected) return;
    mismatchCount++;
    console.log(`seed ${seed}: ${JSON.stringify(cases[index])}`);
    console.log(`  node:  ${expected}\n  gclab: ${actual[index]}`);
  });
}
console.log(
  `${seedCount * PATTERNS_PER_SEED} patterns, ${invalidCount} invalid, ${mismatchCount} mismatches`,
);
process.exitCode = mismatchCount > 0 ? 1 : 0;
