// Object graphs that stress marking: long lists with leaf nodes, wide arrays, trees and cycles.
function buildList(length) {
  let head = null;
  for (let i = 0; i < length; i++) head = { leaf: i % 4 ? null : { i }, next: head };
  return head;
}

function buildTree(depth) {
  const node = { parent: null, children: [] };
  for (let i = 0; depth > 0 && i < 3; i++) node.children.push(buildTree(depth - 1));
  for (const child of node.children) child.parent = node;
  return node;
}

function buildCycle(length) {
  const nodes = Array.from({ length }, (_, i) => ({ i, next: null }));
  nodes.forEach((node, i) => (node.next = nodes[(i + 1) % length]));
  return nodes[0];
}

const countNodes = (node) => node.children.reduce((total, child) => total + countNodes(child), 1);
const retained = {};
globalThis.retained = retained;
for (let round = 0; round < 3; round++) {
  retained.list = buildList(1500);
  retained.wideArray = Array.from({ length: 1200 }, (_, i) => [{ i }]);
  retained.tree = buildTree(4);
  retained.cycle = buildCycle(200).next;
  retained.shared = new Array(300).fill(retained.tree);
  retained.tree.children.pop();
  if (round === 1) gc();
  let leafSum = 0;
  for (let node = retained.list; node; node = node.next) leafSum += node.leaf?.i ?? 0;
  print(leafSum, countNodes(retained.tree), retained.wideArray[1199][0].i, retained.cycle.next.i);
}
