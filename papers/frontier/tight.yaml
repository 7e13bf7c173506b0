format: 1
# The tight end of curves.yaml, without cheney: its two arenas do not fit.
arms: [minor, frontier, compact, cards, aging, marksweep, immix, rc]
workloads:
  - jsonh
  - {name: gcbench, run: "gcbench,depth=13,doubles=62500"}
  - {name: splay, run: "splay,nodes=1000,rounds=30"}
heap-factors: [1.25, 1.5]
first-seed: 4000
seeds: 3
quick: {workloads: [jsonh]}
