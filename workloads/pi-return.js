// A script that only returns 1: the cost of an idle VM (after djs's pi bench)
'use strict';

function runWorkload() {
  return 1;
}

var result = runWorkload();
if (result !== 1) throw new Error(`expected 1 but got ${result}`);
print(result);
