format: 1
arms:
  - {name: base, gc: "minor,walk=generic,first-full=off"}
  - {name: 1a, gc: "minor,walk=generic,first-full=off,capacity-after=shrink-reserve"}
  - {name: 1b, gc: "minor,walk=generic,first-full=off,capacity-after=reserve"}
  - {name: "2", gc: "minor,walk=generic,first-full=off,capacity-after=shrink"}
  - {name: 3a, gc: "minor,walk=generic,first-full=off,capacity-growth=1.5"}
  - {name: 3b, gc: "minor,walk=generic,first-full=off,capacity-growth=1.25"}
  - {name: "5", gc: "minor,walk=generic,first-full=off,full-before-growth=on"}
workloads: [arrays, higher-order, json, jsonh, json-date, strbuild, pi-like, strings]
metrics: [instructions, instructions_gc, peak_dlmalloc_bytes]
seeds: 24
perturbation: pad
profile: djs,repeat-rope-length=0
