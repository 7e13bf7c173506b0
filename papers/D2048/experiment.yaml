format: 1
arms:
  - compact
  - {name: old-region, gc: "minor,walk=generic,first-full=off"}
workloads: [strbuild, json-indent, strings, json-replacer, json, jsonh, json-date, pi-like]
metrics: [instructions, instructions_gc, peak_dlmalloc_bytes]
seeds: 24
perturbation: pad
profile: djs,repeat-rope-length=0
