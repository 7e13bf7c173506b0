// The workloads of @npm. package.json pins their packages.
'use strict';

// drivers/common.js says what a driver defines.
// Paths are relative to node_modules. A workload has these properties:
//   name         the name of the workload and of its driver
//   packageName  the package that it exercises (default: `name`)
//   scriptPaths  the package's published scripts, or else
//   entryModule  a module to bundle with esbuild, whose exports become the global `bundle`
//   inputPaths   files whose concatenated text is the input, or
//   inputGlobs   patterns of files; the input maps each path to its text, or
//   inputExpression  JavaScript that computes the input
//   rounds       how many times the job runs by default
module.exports = [
  {
    name: 'acorn',
    scriptPaths: ['acorn/dist/acorn.js'],
    summary: "parses lodash's source",
    rounds: 8,
    inputPaths: ['lodash/lodash.js'],
  },
  {
    name: 'babel',
    packageName: '@babel/standalone',
    scriptPaths: ['@babel/standalone/babel.js'],
    summary: "compiles six of Bootstrap's components to ES5",
    rounds: 4,
    inputGlobs: ['bootstrap/js/src/{alert,button,collapse,modal,tab,toast}.js'],
  },
  {
    name: 'graphql',
    entryModule: "export { buildSchema, getIntrospectionQuery, graphqlSync } from 'graphql';",
    summary: "builds and introspects GitHub's schema",
    rounds: 3,
    inputGlobs: ['@octokit/graphql-schema/schema.graphql'],
  },
  {
    name: 'immutable',
    scriptPaths: ['immutable/dist/immutable.js'],
    summary: 'updates persistent collections of orders',
    rounds: 4,
    inputExpression: 'makeOrders(2000)',
  },
  {
    name: 'lodash',
    scriptPaths: ['lodash/lodash.js'],
    summary: 'groups, sorts, clones and merges orders',
    rounds: 12,
    inputExpression: 'makeOrders(2000)',
  },
  {
    name: 'marked',
    scriptPaths: ['marked/lib/marked.umd.js'],
    summary: 'renders Markdown',
    rounds: 100,
    inputPaths: [
      'acorn/CHANGELOG.md',
      'acorn/README.md',
      'immutable/README.md',
      'marked/README.md',
    ],
  },
  {
    name: 'minisearch',
    scriptPaths: ['minisearch/dist/umd/index.js'],
    summary: "indexes and searches TypeScript's library documentation",
    rounds: 5,
    inputGlobs: ['typescript/lib/lib.es{5,2015.*}.d.ts'],
  },
  {
    name: 'postcss',
    entryModule: "export { default as postcss } from 'postcss';",
    summary: "transforms and minifies Bootstrap's stylesheet",
    rounds: 11,
    inputGlobs: ['bootstrap/dist/css/bootstrap.css'],
  },
  {
    name: 'prettier',
    scriptPaths: [
      'prettier/standalone.js',
      'prettier/plugins/babel.js',
      'prettier/plugins/estree.js',
    ],
    summary: "formats Bootstrap's components",
    rounds: 3,
    inputGlobs: ['bootstrap/js/src/*.js'],
  },
  {
    name: 'react',
    // react-dom/server takes renderToString from this file. It also loads the streaming renderer,
    // which needs a MessageChannel that the engines in `make bench` lack.
    entryModule: `export { default as React } from 'react';
      export { renderToString }
      from './react-dom/cjs/react-dom-server-legacy.browser.production.js';`,
    summary: 'renders a catalog of media types to HTML',
    rounds: 10,
    inputGlobs: ['mime-db/db.json'],
  },
  {
    name: 'three',
    entryModule: `export { EdgesGeometry, ExtrudeGeometry, LineSegments, Mesh, MeshStandardMaterial,
      Path, PerspectiveCamera, Raycaster, Scene, Shape, Vector2 } from 'three';`,
    summary: 'extrudes, animates and raycasts a scene',
    inputExpression: '{ gearCount: 24, frameCount: 20 }',
    rounds: 6,
  },
  {
    name: 'typescript',
    scriptPaths: ['typescript/lib/typescript.js'],
    summary: "type-checks and compiles MiniSearch's source",
    rounds: 3,
    inputGlobs: ['minisearch/src/**/*.ts', 'typescript/lib/lib.{decorators,es5,es201[5-9]}*.d.ts'],
  },
];
