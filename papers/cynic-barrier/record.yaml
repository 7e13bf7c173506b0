format: 1
title: What does a coalescing barrier for reference counting cost?
source: Cynic (github.com/chicoxyzzy/cynic), docs/gc-reference-counting.md.
question: >
  Cynic added a barrier that logs the first store into each object, but nothing that consumes the log.
decision: It rejected reference counting, citing an overhead of 7 to 26% on common operations.
rule: >
  The barrier is too costly if it slows the common operations by more than Cynic's noise of 5.5%.
  The geomean over its four micro-benchmarks is used here.
method: >
  Cynic's interpreter times are compared with the mutator's instructions. Its barrier copies a whole
  object's slots and tests an epoch stamp; ours logs one field and tests a bit, as LXR's does. Both
  run for every store, of integers too. The arms plain and barrier allocate and trace in the same
  way, and differ only in the barrier. The baseline has no barrier at all, where Cynic's had its
  generational one.
margin: [50% of effect, 2%]
claims:
  - name: overhead
    text: The overhead on object construction and property writes.
    ratio: workload_geomean(geomean(instructions_mutator[barrier] / instructions_mutator[plain]))
    workloads: [object-alloc, class-instantiate, prop-write, ctor-array-build]
    condition: at least +5.5%
  - name: micro
    text: The barrier slows object construction and property writes.
    ratio: geomean(instructions_mutator[barrier] / instructions_mutator[plain])
    published: {object-alloc: +26%, class-instantiate: +21%, prop-write: +7%, ctor-array-build: +13%}
    decisive: true
  - name: macro
    text: On whole programs the barrier's cost is within Cynic's noise of 5.5%.
    ratio: geomean(instructions[barrier] / instructions[plain])
    published: {scheduler: +3%, splay: -3%}
    margin: 5.5%
  - name: assigned-fields
    text: >
      Ablation for object-alloc: the overhead when the same two fields are assigned after the object
      is created.
    ratio: geomean(instructions_mutator[barrier] / instructions_mutator[plain])
    workloads: [assigned-fields]
  - name: barrier-per-store
    text: >
      Ablation for prop-write: the barrier's instructions for each store.
    value: mean(instructions_mutator[barrier] - instructions_mutator[plain]) / size(iterations) / 4
    workloads: [prop-write]
  - name: mutator-per-store
    text: All of the mutator's instructions for each store, without the barrier.
    value: mean(instructions_mutator[plain]) / size(iterations) / 4
    workloads: [prop-write]
discussion: >
  Both figures that are far from Cynic's come from our model. A literal initialises its fields with
  no barrier here, so object-alloc has almost no overhead. When the same two fields are assigned by
  stores, the overhead appears, as the first ablation shows.

  The overhead on prop-write is far higher than in Cynic. The workload consists of stores, and the
  last two tables show why the same test is a larger fraction of one here: the barrier takes about a
  dozen instructions, and all the rest of a store only about three times that.
