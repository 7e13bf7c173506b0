// Prints the recipes of @npm (see analysis/suites/recipe.h). It runs on Node.js, in the directory
// where the packages are installed, and runs each workload to get its expected results.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');
const members = require('./members.js');
const { dependencies: packageVersions } = require('./package.json');

const modulesDirectory = path.resolve('node_modules');

const readPackageFile = (file) => fs.readFileSync(path.join(modulesDirectory, file), 'utf8');
const readDriver = (name) => fs.readFileSync(path.join(__dirname, 'drivers', `${name}.js`), 'utf8');

// Returns a script that assigns the exports of `entryModule` to the global `bundle`.
function bundleModule(entryModule) {
  const esbuild = require(path.join(modulesDirectory, 'esbuild'));
  const { outputFiles } = esbuild.buildSync({
    stdin: { contents: entryModule, resolveDir: modulesDirectory },
    absWorkingDir: modulesDirectory,
    bundle: true,
    globalName: 'bundle',
    target: 'es2022',
    define: { 'process.env.NODE_ENV': '"production"' },
    tsconfigRaw: {},
    write: false,
  });
  return outputFiles[0].text;
}

// Returns the source text of the argument of the driver's `runJob`.
function formatInput({ inputExpression, inputPaths, inputGlobs }) {
  if (inputExpression) return inputExpression;
  if (inputPaths) return JSON.stringify(inputPaths.map(readPackageFile).join('\n'));
  const files = fs.globSync(inputGlobs, { cwd: modulesDirectory }).sort();
  return JSON.stringify(Object.fromEntries(files.map((file) => [file, readPackageFile(file)])));
}

async function createRecipe(member) {
  const { name, packageName = name, scriptPaths, entryModule, summary, rounds } = member;
  const program = [
    ...(scriptPaths?.map(readPackageFile) ?? [bundleModule(entryModule)]),
    readDriver('common'),
    readDriver(name),
    `function createInput() { return ${formatInput(member)}; }\n`,
  ].join('\n;\n');
  const script = new vm.Script(`${program}runWorkload(1, hasFullInput);`);
  const expectedDigests = [];
  for (const hasFullInput of [false, true])
    expectedDigests.push(await script.runInNewContext({ console, hasFullInput }));
  const sizes = `gclab.size('rounds', ${rounds}, 1), gclab.size('full-input', 1, 0)`;
  return {
    name,
    summary: `${packageName} ${packageVersions[packageName]} ${summary}`,
    parts: [program, `checkWorkload(${sizes}, ${JSON.stringify(expectedDigests)});\n`],
  };
}

async function printRecipes() {
  const recipes = [];
  for (const member of members) recipes.push(await createRecipe(member));
  process.stdout.write(JSON.stringify(recipes));
}

printRecipes();
