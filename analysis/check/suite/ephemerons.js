// WeakMaps: ephemeron chains in worst-case order, keys referenced only by their own values, and old
// tables with young keys.
const oldTable = new WeakMap();
const oldKey = {};
oldTable.set(oldKey, null);
gclab.seal();

function buildReverseChain(tables, length) {
  let next = null;
  for (let i = 0; i < length; i++) {
    const key = { i };
    tables[i % tables.length].set(key, next);
    next = key;
  }
  return next;
}

function countLinks(tables, head) {
  let linkCount = 0;
  for (let key = head; key; key = tables[key.i % tables.length].get(key)) linkCount++;
  return linkCount;
}

function buildNestedTables(key, depth) {
  let table = null;
  for (let i = 0; i < depth; i++) table = new WeakMap([[key, table]]);
  return table;
}

const keySet = new WeakSet();
for (let round = 0; round < 6; round++) {
  const tables = [oldTable, new WeakMap(), new WeakMap()];
  const head = buildReverseChain(tables, 150);
  buildReverseChain(tables, 50);
  const outerTable = buildNestedTables(head, 30);
  for (let i = 0; i < 40; i++) {
    const key = {};
    oldTable.set(key, { key, text: 'its own value ' + i });
    keySet.add(key);
  }
  oldTable.set(oldKey, { round });
  keySet.add(head);
  (round % 2 ? gc : gclab.minor)();
  let depth = 0;
  for (let table = outerTable; table; table = table.get(head)) depth++;
  print(countLinks(tables, head), depth, oldTable.get(oldKey).round, keySet.has(head));
  globalThis.retained = { tables, head, oldKey, keySet };
}
