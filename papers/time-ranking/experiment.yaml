format: 1
arms: [minor, compact, cheney, none, marksweep, immix, rc, frontier, gencopy, genimmix]
# Neither the default fault prices nor `gclab doctor --prices` use any of these workloads.
workloads:
  - strbuild
  - {name: higher-order, run: "higher-order,rounds=2"}
  - {name: promise-chain, run: "promise-chain,iterations=60000"}
  - class-instantiate
  - strings
  - json-replacer
metrics: [instructions, estimated_cost, seconds]
# The seeds are nearly identical runs, of which the fastest counts.
perturbation: pad
seeds: 20
# Concurrent runs would share the caches and the memory bus.
jobs: 1
