format: 1
title: What do incremental marking and lazy sweeping do to pauses?
source: Cynic (github.com/chicoxyzzy/cynic), docs/handbook/gc.md and bench-results.md.
question: >
  With two million live objects a major collection stopped Cynic for 800 ms. It made marking
  incremental, in slices of 8,192 cells, and then made sweeping lazy.
decision: It shipped both, as the longest pause fell to about 1 ms for a few percent of throughput.
rule: >
  Both are worth having if they shorten the longest pause by an order of magnitude, and slow whole
  programs by no more than Cynic's noise of 5.5%.
method: >
  Cynic's times are compared with instructions, and 256 KiB is the equivalent of 8,192 cells. Its
  pause test is not published, so ours is written from its description. Our sweep reads a bitmap and
  runs no destructors, so it is much shorter to begin with. On the pause test, only heap growth
  triggers major collections.
margin: [50% of effect, 2%]
claims:
  - name: pause-factor
    text: The factor by which the two together shorten the longest pause.
    experiment: pause
    value: geomean(longest_pause_instructions[whole] / longest_pause_instructions[lazy])
    condition: at least 10
  - name: throughput
    text: Instructions with both.
    experiment: throughput
    ratio: geomean(instructions[lazy] / instructions[whole])
    workloads: [splay, scheduler]
    condition: at most +5.5%
  - name: incremental
    text: The factor by which incremental marking shortens the longest pause.
    experiment: pause
    ratio: geomean(longest_pause_instructions[whole] / longest_pause_instructions[incremental])
    published: 800/9.6
    decisive: true
  - name: lazy
    text: The further factor by which lazy sweeping shortens the longest pause.
    experiment: pause
    ratio: geomean(longest_pause_instructions[incremental] / longest_pause_instructions[lazy])
    published: 9.6
  - name: incremental-cost
    text: Incremental marking costs little throughput.
    experiment: throughput
    ratio: geomean(instructions[incremental] / instructions[whole])
    published:
      splay: 0.98 to 1.03
      scheduler: 0.98 to 1.03
      object-alloc: +3% to +5%
      class-instantiate: +13% to +16%
      promise-chain: +6% to +17%
  - name: lazy-cost
    text: Lazy sweeping costs no throughput.
    experiment: throughput
    ratio: geomean(instructions[lazy] / instructions[incremental])
    published: {splay: 0.94 to 1.01, scheduler: 0.94 to 1.01}
  - name: major-count
    text: >
      Ablation for splay: the number of major collections with incremental marking, against that
      without.
    experiment: throughput
    ratio: mean(collections_full[incremental]) / mean(collections_full[whole])
    workloads: [splay]
  - name: cost-per-major
    text: >
      The collector's instructions for each major collection, with incremental marking against
      without.
    experiment: throughput
    ratio: >
      mean(instructions_gc / collections_full)[incremental] / mean(instructions_gc /
      collections_full)[whole]
    workloads: [splay]
  - name: marking-share
    text: >
      Ablation for the allocating micro-benchmarks: marking's fraction of the run.
    experiment: throughput
    share: mean(instructions_mark / instructions)[incremental]
    workloads: [object-alloc, class-instantiate]
discussion: >
  Both steps shorten the longest pause, by less than in Cynic. Our sweep reads a bitmap, so it was
  shorter to begin with.

  Incremental marking lowers splay's instructions, which Cynic did not see. No minor collection runs
  during a major one, so fewer count toward the next major collection. The ablation shows that there
  are fewer major collections, which accounts for most of the saving.

  It adds almost nothing to the allocating micro-benchmarks, where marking is about 1% of the run or
  less. Cynic attributed its overhead on constructors to rescanning an object at each store into an
  internal slot, which our barrier never does.
