# Does any combination of growth factor, full-collection interval and promotion beat the defaults?
format: 1
title: Tuning the minor collector
arms:
  - minor
  - gc: minor
    options:
      growth: [2, 3]
      full-every: [4, 64]
      promote: [off, on]
control: true
workloads: [pi-like, json, strbuild]
seeds: 60
rule:
  - instructions < -2%
  - p95 peak_pages_bytes < +5% everywhere
quick:
  workloads: ["json,rounds=2"]
