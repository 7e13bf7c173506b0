format: 1
arms:
  - {name: cynic, gc: "marksweep,nursery=256K,major-every=32"}
  - {name: stop-the-world, gc: "marksweep,nursery=256K,major-every=32,incremental=off"}
  - {name: immix, gc: "immix,sticky,evacuate=off,nursery=256K,major-every=32"}
  - {name: rc-untraced, gc: "rc,nursery=256K,major-by-growth=off"}
workloads: splay
seeds: 20
quick: {small: true}
