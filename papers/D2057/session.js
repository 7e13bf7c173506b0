// A short session in a sealed sandbox, collected as it would be before a snapshot
'use strict';

var sessionRecords = Array.from({ length: gclab.size('records', 0, 0) }, (_, i) => ({
  recordNumber: i,
  recordName: `record ${i}`,
}));
for (let i = 0, nameCount = gclab.size('names', 0, 0); i < nameCount; i++)
  globalThis[`name${i}`] = i;
gc();
print(sessionRecords.length);
