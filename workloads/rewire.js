// Swaps the edges of a large graph while it is being marked: a test of barriers (after Cynic)
'use strict';

const nodeCount = gclab.size('nodes', 400000, 50);
const totalSwapCount = gclab.size('swaps', 2000000, 400);

// Each leaf has exactly one incoming edge, so a store that the write barrier misses frees a live
// leaf.
function runWorkload(count, swapCount) {
  const nodes = [];
  for (let i = 0; i < count; i++) nodes.push({ leaf: { value: i }, peer: null });
  let randomState = 1;
  for (let i = 0; i < swapCount; i++) {
    randomState = (randomState * 16807) % 2147483647;
    const firstNode = nodes[i % count];
    const secondNode = nodes[randomState % count];
    const movedLeaf = firstNode.leaf;
    firstNode.leaf = secondNode.leaf;
    secondNode.leaf = i % 2 === 0 ? movedLeaf : { value: movedLeaf.value };
    firstNode.peer = secondNode;
  }
  let checksum = 0;
  for (let i = 0; i < count; i++) checksum += nodes[i].leaf.value;
  return { checksum, nodes };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

var result = runWorkload(nodeCount, totalSwapCount);
assertEqual(result.checksum, (nodeCount * (nodeCount - 1)) / 2);
print(result.checksum);
