/* global MiniSearch, selectFiles */
/* exported reduceInput, runJob, serializeResult */

// Returns one document for each documentation comment, titled with the line that follows it.
function extractDocuments(inputFiles) {
  const comments = Object.values(inputFiles).flatMap((source) => source.split('/**').slice(1));
  return comments.map((comment, id) => {
    const [text, code] = comment.split('*/');
    return { id, title: code.trimStart().split('\n', 1)[0], text };
  });
}

// Indexes the documents, runs prefix and fuzzy queries, removes every third document and repeats
// the queries. The result keeps the index alive.
function runJob(inputFiles) {
  const documents = extractDocuments(inputFiles);
  const index = new MiniSearch({ fields: ['title', 'text'], storeFields: ['title'] });
  index.addAll(documents);
  const queries = documents.filter(({ id }) => id % 40 === 0).map(({ title }) => title);
  const searchOptions = { prefix: true, fuzzy: 0.2, boost: { title: 2 } };
  const runQuery = (query) => {
    const matches = index.search(query, searchOptions);
    return [matches.length, matches[0]?.score.toFixed(3)];
  };
  const initialMatches = queries.map(runQuery);
  index.removeAll(documents.filter(({ id }) => id % 3 === 0));
  return { index, matches: [initialMatches, queries.map(runQuery)] };
}

function serializeResult({ index, matches }) {
  return JSON.stringify({ termCount: index.termCount, matches });
}

function reduceInput(inputFiles) {
  return selectFiles(inputFiles, /\.core\.d\.ts$/);
}
