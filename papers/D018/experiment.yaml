format: 1
arms: [cheney, compact]
workloads: [strbuild, higher-order, arrays, json, jsonh, forof, pi-like, props, strings, loop]
metrics: [instructions, instructions_gc, peak_dlmalloc_bytes]
seeds: 24
perturbation: pad
profile: djs,repeat-rope-length=0
