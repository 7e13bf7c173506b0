format: 1
arms: [minor, frontier, none]
# Every bundled workload that runs by itself and on which minor cost at least 2% more than none,
# listed before frontier was written. base-only, which only calls gc(), is left out.
workloads: [
  array-literal-loop, arrays, binary-trees, class-instantiate, construct-loop, ctor-array-build,
  cycles, forof, fragment, gcbench, higher-order, json, json-date, json-indent, json-replacer,
  json-text, jsonh, linked-list, object-alloc, pause, pi-like, promise-chain, records, rewire,
  ring-churn, splay, strbuild, string-concat, strings]
# Tuning saw none of these seeds.
first-seed: 4000
seeds: 20
quick: {workloads: [json, json-text, object-alloc, pi-like]}
