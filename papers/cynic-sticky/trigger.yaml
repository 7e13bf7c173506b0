format: 1
arms:
  - {name: 8th, gc: "marksweep,nursery=256K,major-every=8,major-by-growth=off"}
  - {name: 32nd, gc: "marksweep,nursery=256K,major-every=32,major-by-growth=off"}
  - {name: 32nd or growth, gc: "marksweep,nursery=256K,major-every=32"}
workloads:
  - {name: splay, run: "splay,rounds=1"}
  - ring-churn
seeds: 20
quick: {small: true}
