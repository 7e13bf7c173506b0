format: 1
arms:
  - {name: old-region, gc: "minor,walk=generic,first-full=off,full-every=1000"}
  - {name: plans, gc: "minor,first-full=off,full-every=1000"}
workloads:
  - {name: full, run: "base-only,full=100,minor=0"}
  - {name: minor, run: "base-only,full=0,minor=100"}
seeds: 24
perturbation: pad
