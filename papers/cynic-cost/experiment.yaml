format: 1
arms:
  - {name: cynic, gc: "marksweep,nursery=256K,major-every=32"}
  - {name: rc, gc: "rc,nursery=256K"}
workloads: [splay, scheduler]
seeds: 20
quick:
  workloads:
    - {name: splay, run: "splay,nodes=1000,rounds=30"}
    - {name: scheduler, run: "scheduler,rounds=10"}
