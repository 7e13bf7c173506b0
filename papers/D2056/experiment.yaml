format: 1
arms:
  - minor
  - {name: A, gc: "minor,young-extra=1"}
  - {name: A3, gc: "minor,young-extra=3"}
  - {name: B, gc: "minor,young-extra=1,young-extra-max=256K"}
workloads:
  [pi-like, json, jsonh, json-replacer, json-indent, json-date, higher-order, arrays, strbuild,
   strings, props]
seeds: 24
perturbation: pad
profile: djs,initial-memory=512K
