format: 1
arms:
  - {name: generic, gc: "minor,walk=generic"}
  - {name: plans, gc: minor}
workloads: [pi-like, props, jsonh, strings, json, strbuild, higher-order, arrays]
seeds: 24
perturbation: pad
