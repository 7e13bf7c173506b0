format: 1
# Real ballast of 2 to 62 KB, the range of the djs rerun.
arms:
  - {name: old-region, gc: "minor,first-full=off"}
  - {name: promote, gc: "minor,first-full=off,promote=on"}
workloads: [higher-order, jsonh, pi-like]
metrics: [instructions, instructions_gc, peak_dlmalloc_bytes]
profile: djs,repeat-rope-length=0
perturbation: pad
first-seed: 2
seeds: 61
