format: 1
arms:
  - {name: plain, gc: "immix,evacuate=off"}
  - {name: barrier, gc: "rc,log=ignored"}
workloads:
  - object-alloc
  - {name: assigned-fields, run: assigned-fields.js}
  - class-instantiate
  - prop-write
  - ctor-array-build
  - scheduler
  - {name: splay, run: "splay,rounds=1"}
seeds: 20
quick: {small: true}
