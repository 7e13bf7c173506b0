format: 1
arms:
  - {name: minor, gc: "minor,walk=generic"}
workloads:
  [strbuild, arrays, higher-order, foreach, forof, strings, json-date, json-indent, pi-like, json,
   json-replacer, jsonh, json-text, props, loop]
metrics: [peak_pages_bytes, peak_dlmalloc_bytes, peak_jemalloc_bytes]
seeds: 24
perturbation: pad
profile: djs,initial-memory=512K,repeat-rope-length=0
