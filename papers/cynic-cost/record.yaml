format: 1
title: Where does the cost go on splay and on richards?
source: Cynic (github.com/chicoxyzzy/cynic), docs/gc-immix-rearchitecture.md, phase 0 (a).
question: >
  Before replacing its size-class pools by Immix, Cynic asked how much of a run is marking, sweeping
  and allocating, on a program with a large live heap and on one with a small one.
decision: Marking was most of splay and the mutator most of richards, so it shelved Immix.
rule: >
  Immix makes allocating and sweeping cheaper, but not marking. It is not worth a new heap if
  marking is most of the collector's work on splay, and the mutator most of richards.
method: >
  Cynic sampled time; these are fractions of instructions. The collector has Cynic's triggers, with
  256 KiB as the equivalent of its 8,192 allocations. Allocation is inline here, so it counts as
  mutator, and Cynic's fractions for mutator and allocation are added. The scheduler workload is the
  equivalent of richards. Cynic's sweep runs a destructor for each dead cell, which ours need not.
margin: 25% of effect
claims:
  - name: marking-dominates
    text: Marking's fraction of the collector's instructions.
    share: mean((instructions_mark + instructions_walk + instructions_weak) / instructions_gc)
    workloads: [splay]
    condition: at least 50%
  - name: mutator-dominates
    text: The mutator's fraction of the run.
    share: mean(instructions_mutator / instructions)
    workloads: [scheduler]
    condition: at least 50%
  - name: mark
    text: Marking is most of splay, and a negligible part of richards.
    share: mean((instructions_mark + instructions_walk + instructions_weak) / instructions)
    published: {splay: 62%, scheduler: at most 2%}
    decisive: true
  - name: sweep
    text: Sweeping is a tenth of splay.
    share: mean(instructions_sweep / instructions)
    published: {splay: 10%}
  - name: mutator
    text: The mutator, with allocation, is a quarter of splay and nearly all of richards.
    share: mean(instructions_mutator / instructions)
    published: {splay: 25% to 28%, scheduler: at least 85%}
  - name: sweep-per-cell
    text: >
      Ablation: the sweep's fraction if it also visited each dead cell. The cost of those visits is
      taken from reference counting's decrements on the same run.
    share: >
      mean((instructions_sweep + instructions_decrement[rc]) / (instructions +
      instructions_decrement[rc]))
    workloads: [splay]
  - name: mutator-per-cell
    text: The mutator's fraction with those visits.
    share: mean(instructions_mutator / (instructions + instructions_decrement[rc]))
    workloads: [splay]
discussion: >
  Marking dominates splay and is negligible on scheduler, as in Cynic. The sweep differs because of
  our model: it reads a bitmap, where Cynic's visits each dead cell and runs its destructor. Adding
  the cost of one visit to each dead cell brings it to Cynic's tenth, as the ablation shows.

  That also removes part of the difference in the mutator's fraction. The rest is not measured:
  Cynic's profile is of time, with its JIT on, and gclab has no JIT.
