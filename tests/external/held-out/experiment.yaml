format: 1
arms: [minor, frontier, none]
workloads: '@held-out'
seeds: 20
