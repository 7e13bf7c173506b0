/* global Babel, selectFiles */
/* exported reduceInput, runJob, serializeResult */

// Compiles each ES module to ES5 and CommonJS, with a source map.
function runJob(inputFiles) {
  const presets = [['env', { modules: 'commonjs' }]];
  return Object.entries(inputFiles).map(([filename, source]) => {
    const options = { filename, presets, targets: { ie: '11' }, sourceMaps: true };
    const { code, map } = Babel.transform(source, options);
    return { code, mappings: map.mappings };
  });
}

function serializeResult(modules) {
  return JSON.stringify(modules);
}

function reduceInput(inputFiles) {
  return selectFiles(inputFiles, /\/button\.js$/);
}
