format: 1
arms:
  - {name: whole, gc: "marksweep,nursery=256K,major-every=32,incremental=off,lazy=off"}
  - {name: incremental, gc: "marksweep,nursery=256K,major-every=32,lazy=off"}
  - {name: lazy, gc: "marksweep,nursery=256K,major-every=32"}
workloads:
  - {name: splay, run: "splay,rounds=1"}
  - scheduler
  - object-alloc
  - class-instantiate
  - promise-chain
seeds: 20
quick: {small: true}
