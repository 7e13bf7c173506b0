format: 1
arms:
  - {name: cynic, gc: &cynic "marksweep,nursery=256K,major-every=32"}
  - {name: padded, gc: *cynic, padding: 8}
workloads:
  - {name: 2000 nodes, run: ["splay,nodes=2000,rounds=1", collect.js]}
  - {name: 4000 nodes, run: ["splay,nodes=4000,rounds=1", collect.js]}
  - {name: 8000 nodes, run: ["splay,nodes=8000,rounds=1", collect.js]}
  - {name: 40 rounds, run: ["splay,nodes=2000,rounds=40", collect.js]}
metrics: [instructions, live_bytes]
seeds: 20
perturbation: pad
quick: {small: true}
