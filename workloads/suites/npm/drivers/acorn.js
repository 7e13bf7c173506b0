/* global acorn */
/* exported reduceInput, runJob, serializeResult */

function runJob(source) {
  return acorn.parse(source, { ecmaVersion: 2022, locations: true });
}

// Returns JSON with, for each node type in `tree`, the node count and the sum of the nodes' source
// lengths and start lines.
function serializeResult(tree) {
  const totalsByType = {};
  const worklist = [tree];
  while (worklist.length > 0) {
    const node = worklist.pop();
    const totals = (totalsByType[node.type] ??= [0, 0]);
    totals[0] += 1;
    totals[1] += node.end - node.start + node.loc.start.line;
    for (const child of Object.values(node).flat()) if (child?.type) worklist.push(child);
  }
  return JSON.stringify(totalsByType);
}

function reduceInput(source) {
  // lodash's source is one function, so close it after its first top-level declarations.
  return `${source.slice(0, source.indexOf('var runInContext ='))}}());`;
}
