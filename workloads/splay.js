// Replaces nodes of a large splay tree: nearly every allocation is promoted (after Octane)
'use strict';

const nodeCount = gclab.size('nodes', 8000, 12);
const roundCount = gclab.size('rounds', 250, 2);
const updatesPerRound = gclab.size('updates', 80, 8);
const payloadDepth = gclab.size('depth', 5, 2);

function TreeNode(key, payload) {
  this.key = key;
  this.payload = payload;
  this.left = null;
  this.right = null;
}

function Tree() {
  this.root = null;
}

// Sleator and Tarjan's top-down splay: moves `key`, or else its predecessor or successor, to the
// root.
Tree.prototype.splayKey = function (key) {
  const header = new TreeNode(0, null);
  let leftTreeMax = header;
  let rightTreeMin = header;
  let node = this.root;
  while (key !== node.key) {
    if (key < node.key) {
      const child = node.left;
      if (child !== null && key < child.key) {
        node.left = child.right;
        child.right = node;
        node = child;
      }
      if (node.left === null) break;
      rightTreeMin = rightTreeMin.left = node;
      node = node.left;
    } else {
      const child = node.right;
      if (child !== null && key > child.key) {
        node.right = child.left;
        child.left = node;
        node = child;
      }
      if (node.right === null) break;
      leftTreeMax = leftTreeMax.right = node;
      node = node.right;
    }
  }
  leftTreeMax.right = node.left;
  rightTreeMin.left = node.right;
  node.left = header.right;
  node.right = header.left;
  this.root = node;
};

Tree.prototype.hasKey = function (key) {
  if (this.root === null) return false;
  this.splayKey(key);
  return this.root.key === key;
};

Tree.prototype.insertKey = function (key, payload) {
  const node = new TreeNode(key, payload);
  if (this.root !== null) {
    this.splayKey(key);
    const root = this.root;
    if (key < root.key) {
      node.left = root.left;
      node.right = root;
      root.left = null;
    } else {
      node.left = root;
      node.right = root.right;
      root.right = null;
    }
  }
  this.root = node;
};

Tree.prototype.removeKey = function (key) {
  this.splayKey(key);
  const removedNode = this.root;
  this.root = removedNode.left === null ? removedNode.right : removedNode.left;
  if (removedNode.left !== null) {
    this.splayKey(key);
    this.root.right = removedNode.right;
  }
};

// Returns the largest key below `key`, or `key` itself if it is the minimum.
Tree.prototype.findPredecessor = function (key) {
  this.splayKey(key);
  let node = this.root.left;
  if (node === null) return key;
  while (node.right !== null) node = node.right;
  return node.key;
};

function makePayload(depth, tag) {
  if (depth === 0) {
    return {
      digits: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
      text: 'Payload of the key ' + tag + ' in one leaf',
    };
  }
  return { left: makePayload(depth - 1, tag), right: makePayload(depth - 1, tag) };
}

let randomState = 1;

// Returns a pseudorandom multiple of 2 ** -32 in [0, 1), so that sums of keys are exact.
function generateKey() {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) >>> 0;
  return randomState / 4294967296;
}

function insertRandomKey(tree) {
  let key = generateKey();
  while (tree.hasKey(key)) key = generateKey();
  tree.insertKey(key, makePayload(payloadDepth, String(key)));
  return key;
}

function runWorkload() {
  const tree = new Tree();
  let keySum = 0;
  for (let i = 0; i < nodeCount; i++) keySum += insertRandomKey(tree);
  for (let i = 0; i < roundCount * updatesPerRound; i++) {
    const addedKey = insertRandomKey(tree);
    const removedKey = tree.findPredecessor(addedKey);
    tree.removeKey(removedKey);
    keySum += addedKey - removedKey;
  }
  return { keySum, tree };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

function checkTree(tree, keySum) {
  const stack = [];
  let count = 0;
  let sum = 0;
  let previousKey = -1;
  for (let node = tree.root; node !== null || stack.length > 0; node = node.right) {
    for (; node !== null; node = node.left) stack.push(node);
    node = stack.pop();
    let leaf = node.payload;
    for (let level = 0; level < payloadDepth; level++)
      leaf = (count >> level) & 1 ? leaf.left : leaf.right;
    assertEqual(previousKey < node.key && leaf.digits[count % 10], count % 10);
    previousKey = node.key;
    sum += node.key;
    count++;
  }
  assertEqual(count, nodeCount);
  assertEqual(sum, keySum);
}

var result = runWorkload();
checkTree(result.tree, result.keySum);
print(result.keySum);
