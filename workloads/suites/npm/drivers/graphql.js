/* global bundle */
/* exported reduceInput, runJob, serializeResult */

const SCHEMA_PATH = '@octokit/graphql-schema/schema.graphql';

// Builds a schema from its definition, then validates and executes the introspection query. The
// result keeps the schema alive, as a server does.
function runJob(inputFiles) {
  const { buildSchema, getIntrospectionQuery, graphqlSync } = bundle;
  const schema = buildSchema(inputFiles[SCHEMA_PATH], { assumeValid: true });
  const { data, errors } = graphqlSync({ schema, source: getIntrospectionQuery() });
  if (errors) throw errors[0];
  return { schema, data };
}

function serializeResult({ data }) {
  return JSON.stringify(data);
}

// Keeps some of the enumerations, which refer to no other type.
function reduceInput(inputFiles) {
  const enumDefinitions = inputFiles[SCHEMA_PATH].match(/^enum \w+ \{$[^]*?^\}$/gm).slice(0, 60);
  const fields = enumDefinitions.map((text, index) => `field${index}: ${text.split(' ', 2)[1]}`);
  return { [SCHEMA_PATH]: `type Query { ${fields.join(' ')} }\n${enumDefinitions.join('\n')}` };
}
