format: 1
arms: [minor, cards]
workloads:
  - name: base
    run: stores.js
    prelude: old-region.js
    sizes: {stores: [0, 100, 300, 1000, 3000]}
  - name: scattered
    run: stores.js,targets=0
    prelude: old-region.js,kib=1024
    sizes: {stores: [0, 1, 3, 10, 100, 1000]}
seeds: 24
perturbation: pad
