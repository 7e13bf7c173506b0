/* global marked */
/* exported reduceInput, runJob, serializeResult */

function runJob(markdown) {
  return marked.parse(markdown);
}

function serializeResult(html) {
  return html;
}

function reduceInput(markdown) {
  return markdown.slice(0, markdown.length / 4);
}
