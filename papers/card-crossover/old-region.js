// A prelude that seals a table of two-field objects, each 40 bytes including its table slot
'use strict';

const tableLength = 64 + Math.floor((gclab.size('kib', 0, 0) * 1024) / 40);

globalThis.table = Array.from({ length: tableLength }, (_, i) => ({ id: i, link: null }));
