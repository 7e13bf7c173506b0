format: 1
arms:
  - {name: 408 bytes, gc: &cynic "marksweep,nursery=256K,major-every=32", padding: 376}
  - {name: 32 bytes, gc: *cynic}
workloads:
  - {name: 2000 nodes, run: "splay,nodes=2000,rounds=1"}
  - {name: 4000 nodes, run: "splay,nodes=4000,rounds=1"}
  - {name: 8000 nodes, run: "splay,nodes=8000,rounds=1"}
metrics: [instructions, peak_rss_bytes]
seeds: 20
perturbation: pad
quick: {small: true}
