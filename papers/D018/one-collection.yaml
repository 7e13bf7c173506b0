format: 1
# The threshold is never reached, so the only collection is the one that the workload requests.
arms:
  - {name: cheney, gc: "cheney,min-growth=128M"}
  - {name: compact, gc: "compact,min-growth=128M"}
workloads:
  - records
  - {name: records-half-dead, run: "records,stride=2"}
  - linked-list
  - {name: list-half-dead, run: "linked-list,stride=2"}
metrics: [instructions, instructions_gc, peak_dlmalloc_bytes]
seeds: 24
perturbation: pad
profile: djs,repeat-rope-length=0
