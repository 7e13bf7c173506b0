format: 1
# djs's rule makes the headroom equal to the live size, so a larger old region is walked less often.
# A fixed-size nursery is the usual alternative.
arms:
  - minor
  - cards
  - {name: minor-nursery, gc: "minor,growth=1,min-growth=1M"}
  - {name: cards-nursery, gc: "cards,growth=1,min-growth=1M"}
workloads:
  - {name: base image, run: &stores "stores.js,batches=2000", prelude: old-region.js}
  - {name: +256 KiB, run: *stores, prelude: "old-region.js,kib=256"}
  - {name: +1 MiB, run: *stores, prelude: "old-region.js,kib=1024"}
  - {name: +4 MiB, run: *stores, prelude: "old-region.js,kib=4096"}
  - {name: +8 MiB, run: *stores, prelude: "old-region.js,kib=8192"}
seeds: 24
perturbation: pad
