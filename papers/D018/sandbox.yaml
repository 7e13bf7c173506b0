format: 1
arms:
  - cheney
  - compact
  - {name: reserve, gc: "compact,capacity-after=reserve"}
workloads:
  - {name: warm-return, run: pi-return, prelude: pi-prelude}
  - {name: warm-tools, run: pi-tools, prelude: pi-prelude}
  - {name: cold-return, run: [pi-prelude, pi-return]}
  - {name: cold-tools, run: [pi-prelude, pi-tools]}
metrics: [instructions, instructions_gc, peak_dlmalloc_bytes]
seeds: 24
perturbation: pad
profile: djs,repeat-rope-length=0
