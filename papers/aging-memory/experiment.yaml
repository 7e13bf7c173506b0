format: 1
arms:
  - minor
  - aging
  - {name: discounted, gc: "aging,discount-promoted=on"}
workloads: [pi-like, strbuild, json-replacer, json, jsonh, strings, higher-order, props]
seeds: 24
perturbation: pad
profile: djs,initial-memory=512K,repeat-rope-length=0
