format: 1
# Real ballast of 2 to 62 KB, the range of the djs rerun.
arms:
  - {name: first-minor, gc: "minor,first-full=off"}
  - {name: first-full, gc: minor}
workloads: strbuild
metrics: [instructions, instructions_gc, peak_dlmalloc_bytes]
profile: djs,repeat-rope-length=0
perturbation: pad
first-seed: 2
seeds: 61
