format: 1
arms:
  - {name: cynic, gc: "marksweep,nursery=256K,major-every=32"}
  - {name: tuned, gc: "marksweep,nursery=256K,major-every=0"}
  - {name: immix, gc: "immix,sticky,evacuate=off,nursery=256K,major-every=32"}
  - {name: rc, gc: "rc,nursery=256K"}
workloads:
  - splay
  - scheduler
  - ring-churn
  - cycles
  - fragment
  - object-alloc
  - class-instantiate
  - prop-write
  - ctor-array-build
seeds: 20
quick: {small: true}
