format: 1
arms:
  - {name: doubling, gc: "cheney,slack=never,round=1,capacity-stop=off,capacity-after=shrink"}
  - {name: stopping, gc: "cheney,slack=never"}
  - name: reuse
    gc: cheney,slack=never,round=1,capacity-stop=off,capacity-after=shrink,reuse=on
workloads: [strbuild, higher-order, arrays, json, jsonh, forof, pi-like, props, strings, loop]
metrics: [instructions, instructions_gc, peak_dlmalloc_bytes]
seeds: 24
perturbation: pad
profile: djs,repeat-rope-length=0
