format: 1
arms:
  - compact
  - {name: old-region, gc: "minor,walk=generic,first-full=off"}
  - {name: plans, gc: "minor,first-full=off"}
workloads: [props, pi-like, strings, strbuild, forof, jsonh, higher-order, arrays, json]
metrics: [instructions, instructions_gc, peak_dlmalloc_bytes]
seeds: 24
perturbation: pad
