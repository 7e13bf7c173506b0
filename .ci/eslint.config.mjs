import js from '@eslint/js';
import globals from 'globals';

const hostGlobals = Object.fromEntries(
  ['InternalError', 'clearInterval', 'clearTimeout', 'console', 'gc', 'gclab', 'performance',
   'print', 'queueMicrotask', 'setInterval', 'setTimeout'].map((name) => [name, 'readonly']),
);

export default [
  { ignores: ['build*/**', '!build-aux/**', '**/node_modules/'] },
  js.configs.recommended,
  {
    // A script's top-level variables may be used by other scripts, or only keep data reachable.
    files: ['**/*.js'],
    languageOptions: { sourceType: 'script', globals: hostGlobals },
    rules: { 'no-unused-vars': ['error', { vars: 'local', argsIgnorePattern: '^_' }] },
  },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.node } },
  {
    files: ['tests/{external,benchmarks/{djs,peers}}/**', 'tests/benchmarks/*.js', 'workloads/suites/npm/*.js'],
    languageOptions: { globals: globals.node },
    rules: { 'no-redeclare': ['error', { builtinGlobals: false }] },
  },
  {
    // These tests deliberately contain the constructs that these rules report.
    files: ['tests/js/**'],
    rules: Object.fromEntries(
      ['constructor-super', 'getter-return', 'no-case-declarations', 'no-const-assign',
       'no-constant-binary-expression', 'no-control-regex', 'no-dupe-args', 'no-duplicate-case',
       'no-empty', 'no-empty-character-class', 'no-fallthrough', 'no-func-assign',
       'no-invalid-regexp', 'no-redeclare', 'no-setter-return', 'no-shadow-restricted-names',
       'no-unassigned-vars', 'no-undef', 'no-unsafe-optional-chaining', 'no-unused-vars',
       'no-useless-assignment', 'no-useless-backreference',
       'no-delete-var', 'no-import-assign', 'no-unreachable', 'no-unused-private-class-members',
       'no-with',
      ].map((rule) => [rule, 'off']),
    ),
  },
  { files: ['tests/js/modules/*.js'], languageOptions: { sourceType: 'module' } },
  {
    // These are function bodies, which ESLint cannot parse with a top-level await.
    ignores: ['tests/js/*/top_level_return*.js', 'tests/js/error/top_level_await_unsettled.js'],
  },
  {
    // The library's files share one scope, which also contains the natives.
    files: ['vm/library/**'],
    rules: {
      'no-undef': 'off',
      'no-redeclare': ['error', { builtinGlobals: false }],
    },
  },
];
