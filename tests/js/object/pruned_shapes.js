// Objects and cached transitions stay correct when a sweep prunes unused shapes.
const createRecord = (kind) => {
  const record = {};
  record.first = 1;
  if (kind === 0) record.second = 2;
  else record.third = 3;
  record[`kind ${kind}`] = kind;
  return record;
};
const describeRecord = (kind) => `first,${kind === 0 ? 'second' : 'third'},kind ${kind}`;

const survivors = [];
let errorCount = 0;
for (let kind = 1; kind < 30000; kind++) {
  const record = createRecord(kind);
  if (kind % 97 === 0) survivors.push(record);
  if (kind % 1000 === 0) errorCount += `${Object.keys(createRecord(0))}` !== describeRecord(0);
}
survivors.forEach((survivor, i) => {
  const kind = 97 * (i + 1);
  for (const record of [survivor, createRecord(kind)])
    errorCount += `${Object.keys(record)}` !== describeRecord(kind) || record[`kind ${kind}`] !== kind;
});
print(survivors.length, errorCount); // expect: 309 0
