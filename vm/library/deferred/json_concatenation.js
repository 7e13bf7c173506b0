// The profile setting `json-callbacks: concatenated`, which runs this file at start-up. If a value
// needs user code, JSON.stringify serializes each of its members to a string, keeps those in a list
// and then concatenates them.
{
  // vm/natives/json_write.c accesses these fields by index, so their order is fixed.
  const newWriterState = (indent, keys) => ({
    indent,
    keys,
    replacer: undefined,
    savedStack: undefined,
    parent: undefined,
    key: undefined,
  });
  const primitiveWriterState = newWriterState('', undefined);

  // In these functions, `lineBreak` starts a line at the depth of the value. It is empty if there
  // is no indentation.

  // Returns the text of `container`, or undefined if serializing it needs user code.
  const writePlain = ({ indent, keys, replacer }, container, lineBreak) => {
    if (replacer || $getClass(container) === $CLASS_PROXY) return undefined;
    if ($call($stringIncludes, indent, '\n')) return undefined;
    const writerState = newWriterState(indent, keys);
    const text = $jsonWrite(writerState, container);
    if (writerState.parent !== undefined) return undefined;
    return lineBreak.length > 1
      ? $call($arrayJoin, $call($stringSplit, text, '\n'), lineBreak)
      : text;
  };

  const concatenateMembers = (members, brackets, lineBreak, indent) => {
    if (members.length === 0) return brackets;
    const separator = `,${lineBreak}${indent}`;
    let text = brackets[0] + lineBreak + indent + members[0];
    for (let i = 1; i < members.length; i++) text = text + separator + members[i];
    return text + lineBreak + brackets[1];
  };

  const writeMembers = (job, container, lineBreak) => {
    const { ancestors, indent } = job;
    for (let i = 0; i < ancestors.length; i++)
      if (ancestors[i] === container) throwTypeError('Converting circular structure to JSON');
    $push(ancestors, container);
    const keys = $isArray(container) ? undefined : (job.keys ?? $objectKeys(container));
    const members = [];
    for (let i = 0, count = lengthOfArrayLike(keys ?? container); i < count; i++) {
      const key = keys ? keys[i] : `${i}`;
      const text = writeMember(job, container, key, lineBreak + indent);
      if (!keys) $push(members, text ?? 'null');
      else if (text !== undefined)
        $push(members, $jsonWrite(primitiveWriterState, key) + (indent ? ': ' : ':') + text);
    }
    $listPop(ancestors);
    return concatenateMembers(members, keys ? '{}' : '[]', lineBreak, indent);
  };

  const writeMember = (job, parent, key, lineBreak) => {
    const value = resolveJsonValue(parent, key, parent[key], job.replacer);
    if (value === undefined || typeof value === 'symbol' || typeof value === 'function')
      return undefined;
    if (!$isObject(value)) return $jsonWrite(primitiveWriterState, value);
    return writePlain(job, value, lineBreak) ?? writeMembers(job, value, lineBreak);
  };

  defineMethods(JSON, {
    stringify(value, replacerOrKeys, space) {
      const replacer = typeof replacerOrKeys === 'function' ? replacerOrKeys : undefined;
      const keys = $isArray(replacerOrKeys) ? buildJsonKeyList(replacerOrKeys) : undefined;
      const indent = getJsonIndent(unwrapJsonPrimitive(space));
      const job = { indent, keys, replacer, ancestors: [] };
      return writeMember(job, { '': value }, '', indent && '\n');
    },
  });
}
