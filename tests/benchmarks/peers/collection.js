// One full collection of a live tree of a million two-field objects, between the output lines
// "start" and "end". With `garbage=1`, an equal number of dead objects is interleaved with them, so
// that a compacting collector moves every live object.
'use strict';

const hasGarbage = gclab.size('garbage', 0, 0);
let garbageList = null;

function buildTree(depth) {
  if (hasGarbage) garbageList = { left: garbageList, right: null };
  return depth === 0
    ? { left: null, right: null }
    : { left: buildTree(depth - 1), right: buildTree(depth - 1) };
}

var tree = buildTree(19);
gc();
garbageList = null;
print('start');
gc();
print('end');
