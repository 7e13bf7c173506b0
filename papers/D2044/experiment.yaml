format: 1
arms:
  - minor
  - {name: generic-walk, gc: "minor,walk=generic"}
  - cards
  - {name: barrier-only, gc: "cards,ignore-cards=on"}
workloads: [props, pi-like, json, jsonh, strings, strbuild, higher-order, arrays]
metrics: [instructions, instructions_gc, peak_dlmalloc_bytes]
seeds: 24
perturbation: pad
