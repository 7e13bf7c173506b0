format: 1
arms:
  - compact
  - {name: first-minor, gc: "minor,walk=generic,first-full=off"}
  - {name: first-full, gc: "minor,walk=generic"}
workloads: [strbuild, json-indent, strings, json-replacer, json, json-date, pi-like]
metrics: [instructions, instructions_gc, peak_dlmalloc_bytes]
seeds: 24
perturbation: pad
