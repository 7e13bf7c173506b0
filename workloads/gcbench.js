// Trees built top-down and bottom-up beside long-lived data (after Ellis, Kovac and Boehm)
'use strict';

const maxDepth = gclab.size('depth', 16, 4);
const doubleCount = gclab.size('doubles', 500000, 100);
const minDepth = 4;
const temporaryTreeDepth = maxDepth + 2;

function TreeNode(left, right) {
  this.left = left;
  this.right = right;
  this.i = 0;
  this.j = 0;
}

// Adds `depth` levels below `node`, so that each store puts a new node into an older one.
function populateTree(node, depth) {
  if (depth > 0) {
    node.left = new TreeNode(null, null);
    node.right = new TreeNode(null, null);
    populateTree(node.left, depth - 1);
    populateTree(node.right, depth - 1);
  }
  return node;
}

function buildTreeTopDown(depth) {
  return populateTree(new TreeNode(null, null), depth);
}

function buildTreeBottomUp(depth) {
  if (depth === 0) return new TreeNode(null, null);
  return new TreeNode(buildTreeBottomUp(depth - 1), buildTreeBottomUp(depth - 1));
}

function getTreeSize(depth) {
  return (2 << depth) - 1;
}

function countNodes(tree) {
  return tree.left === null ? 1 : 1 + countNodes(tree.left) + countNodes(tree.right);
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

// Calls `buildTree(depth)` repeatedly and returns the number of nodes allocated. Only the last tree
// is verified, to limit the cost of the check.
function allocateTrees(buildTree, depth) {
  const treeCount = Math.floor((2 * getTreeSize(temporaryTreeDepth)) / getTreeSize(depth));
  for (let i = 1; i < treeCount; i++) buildTree(depth);
  assertEqual(countNodes(buildTree(depth)), getTreeSize(depth));
  return treeCount * getTreeSize(depth);
}

function runWorkload() {
  buildTreeBottomUp(temporaryTreeDepth);
  const longLivedTree = buildTreeTopDown(maxDepth);
  const array = new Float64Array(doubleCount);
  for (let i = 0; i < array.length / 2; i++) array[i] = 1 / (i + 1);

  let checksum = 0;
  for (let depth = minDepth; depth <= maxDepth; depth += 2) {
    checksum += allocateTrees(buildTreeTopDown, depth) + allocateTrees(buildTreeBottomUp, depth);
  }
  assertEqual(countNodes(longLivedTree), getTreeSize(maxDepth));
  assertEqual(array[doubleCount >> 2], 1 / ((doubleCount >> 2) + 1));
  return { checksum, longLivedTree, array };
}

var result = runWorkload();
print(result.checksum);
