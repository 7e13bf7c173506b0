// Allocates short-lived binary trees and one long-lived tree (after the Benchmarks Game)
'use strict';

const maxDepth = gclab.size('depth', 14, 4);
const minDepth = 4;

function buildTree(depth) {
  return depth === 0
    ? { left: null, right: null }
    : { left: buildTree(depth - 1), right: buildTree(depth - 1) };
}

function countNodes(tree) {
  return tree.left === null ? 1 : 1 + countNodes(tree.left) + countNodes(tree.right);
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

function checkNodeCount(nodeCount, treeCount, depth) {
  assertEqual(nodeCount, treeCount * ((2 << depth) - 1));
  return nodeCount;
}

function runWorkload() {
  let checksum = checkNodeCount(countNodes(buildTree(maxDepth + 1)), 1, maxDepth + 1);
  const longLivedTree = buildTree(maxDepth);
  for (let depth = minDepth; depth <= maxDepth; depth += 2) {
    const treeCount = 1 << (maxDepth - depth + minDepth);
    let nodeCount = 0;
    for (let i = 0; i < treeCount; i++) nodeCount += countNodes(buildTree(depth));
    checksum += checkNodeCount(nodeCount, treeCount, depth);
  }
  checksum += checkNodeCount(countNodes(longLivedTree), 1, maxDepth);
  return { checksum, longLivedTree };
}

var result = runWorkload();
print(result.checksum);
