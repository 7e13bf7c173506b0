# How does peak memory depend on the live size and on the size of an object?
format: 1
title: Object size and peak memory
arms:
  - gc: minor
    padding: [0, 32, 128]
workloads:
  - run: splay,rounds=20
    sizes:
      nodes: [500, 1000, 2000]
metrics: [instructions, peak_pages_bytes, peak_rss_bytes]
quick:
  workloads: ["splay,rounds=2,nodes=100"]
