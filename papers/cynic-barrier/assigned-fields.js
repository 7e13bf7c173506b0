// object-alloc, with the two fields assigned by stores instead of initialised by the literal
'use strict';

const iterationCount = gclab.size('iterations', 400000, 500);

function runWorkload(count) {
  let lastObject = null;
  for (let i = 0; i < count; i++) {
    lastObject = { x: 0, y: 0 };
    lastObject.x = i;
    lastObject.y = i + 1;
  }
  return lastObject.x + lastObject.y;
}

print(runWorkload(iterationCount));
