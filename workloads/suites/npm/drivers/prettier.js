/* global prettier, prettierPlugins, selectFiles */
/* exported reduceInput, runJob, serializeResult */

// Formats each JavaScript file. Returns a promise, because Prettier's API is asynchronous.
async function runJob(inputFiles) {
  const options = { parser: 'babel', plugins: [prettierPlugins.babel, prettierPlugins.estree] };
  const formattedSources = [];
  for (const source of Object.values(inputFiles)) {
    formattedSources.push(await prettier.format(source, options));
  }
  return formattedSources;
}

function serializeResult(formattedSources) {
  return formattedSources.join('\n');
}

function reduceInput(inputFiles) {
  return selectFiles(inputFiles, /\/(alert|toast)\.js$/);
}
