format: 1
arms: [minor, frontier, compact, cards, aging, cheney, marksweep, immix, rc]
workloads:
  - jsonh
  - {name: gcbench, run: "gcbench,depth=13,doubles=62500"}
  - {name: splay, run: "splay,nodes=1000,rounds=30"}
heap-factors: [1.25, 1.5, 2, 3, 5]
first-seed: 4000
seeds: 3
quick: {workloads: [jsonh]}
