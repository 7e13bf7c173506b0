format: 1
arms:
  - {name: flip, gc: "marksweep,nursery=256K,major-every=8,major-by-growth=off,minor-marks=flip"}
  - {name: sticky, gc: "marksweep,nursery=256K,major-every=8,major-by-growth=off"}
workloads:
  - {name: splay, run: "splay,rounds=1"}
  - object-alloc
  - promise-chain
seeds: 20
quick: {small: true}
