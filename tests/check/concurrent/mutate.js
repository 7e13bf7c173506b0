// Modifies old cells in every way that a concurrent trace must tolerate. Each subtree has one
// reference, which keeps moving, so a trace that misses an overwritten value loses it.
const size = 600;
let seed = 1;
const getRandomIndex = () => (seed = (seed * 48271) % 2147483647) % size;
const createNode = (id) => ({ id, child: { text: `${id}`.padEnd(40, 'x') + id }, extra: [id] });

const nodes = Array.from({ length: size }, (_, id) => createNode(id));
const map = new Map(nodes.map((node) => [node.id, { node: createNode(-node.id) }]));

function* holdNode(node) {
  for (;;) node = yield node;
}
const generator = holdNode(createNode(size));
generator.next();

const mutations = [
  (a, b) => ([nodes[a], nodes[b]] = [nodes[b], nodes[a]]),
  (a, b) => ([nodes[a].child, nodes[b].child] = [nodes[b].child, nodes[a].child]),
  (a) => (nodes[a].child = { ...nodes[a].child }),
  // A dictionary has no inline slots, so the object's length changes.
  (a) => {
    const { child } = nodes[a];
    delete nodes[a].child;
    nodes[a].child = child;
  },
  (a) => nodes[a].child.text.charCodeAt(41), // flattens a rope
  (a) => nodes[a].extra.push({ a }),
  // Appends to a long table, and sometimes replaces it.
  (a) => {
    const value = map.get(a);
    map.delete(a);
    map.set(a, value);
  },
  (a) => (nodes[a] = generator.next(nodes[a]).value),
  (a) => (nodes[a].child.cycle = { owner: nodes[a].child }),
];

for (let step = 0; step < 12000; step++) {
  mutations[step % mutations.length](getRandomIndex(), getRandomIndex());
  // One step fills the undo log.
  if (step % 1000 === 999) nodes.reverse();
}
print(nodes.reduce((sum, node, index) => sum + index * (node.id + node.child.text.length), 0));
