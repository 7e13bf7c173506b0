# Cost against heap size, with every strategy on the same budgets.
format: 1
title: The time-space curve
arms:
  - compact
  - minor
  - aging
  - cheney
  - {gc: none, name: no collection, heap: none}
workloads: [json, pi-like]
heap-factors: [1, 1.25, 1.5, 2, 3, 4, 6]
seeds: 20
quick:
  workloads: ["json,rows=300,rounds=4"]
  heap-factors: [1.5, 3]
