format: 1
arms:
  - {name: 408 bytes, gc: &cynic "marksweep,nursery=256K,major-every=32", padding: 376}
  - {name: 296 bytes, gc: *cynic, padding: 264}
  - {name: 200 bytes, gc: *cynic, padding: 168}
  - {name: 168 bytes, gc: *cynic, padding: 136}
  - {name: 144 bytes, gc: *cynic, padding: 112}
  - {name: 32 bytes, gc: *cynic}
workloads:
  - {name: splay, run: "splay,rounds=1"}
metrics: [instructions, peak_rss_bytes]
seeds: 20
quick:
  workloads: {name: splay, run: "splay,nodes=500,rounds=1"}
