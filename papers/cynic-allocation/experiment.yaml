format: 1
arms:
  - {name: pools, gc: "marksweep,generational=off,incremental=off,lazy=off"}
  - {name: bump, gc: "immix,evacuate=off"}
workloads: [splay, scheduler, object-alloc, ctor-array-build]
seeds: 20
quick: {small: true}
