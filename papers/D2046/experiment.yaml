format: 1
arms:
  - {name: minor, gc: "minor,first-full=off"}
  - {name: aging, gc: "aging,first-full=off"}
  - {name: eighth, gc: "aging,first-full=off,divisor=8"}
  - {name: full-first, gc: "aging,first-full=off,full-before-growth=on"}
workloads: [props, pi-like, json, jsonh, json-replacer, strings, strbuild, higher-order]
metrics: [instructions, instructions_gc, peak_dlmalloc_bytes]
seeds: 24
perturbation: pad
