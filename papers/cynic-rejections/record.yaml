format: 1
title: Was Cynic right to reject Immix and reference counting?
source: Cynic (github.com/chicoxyzzy/cynic), docs/gc-immix-rearchitecture.md.
question: >
  Cynic rejected Immix from a profile, and reference counting from the cost of a barrier whose log
  nothing consumed. It predicted that Immix would save little, since it marks as much; and that
  reference counting would remove nearly all of splay's marking, but slow down common operations.
decision: Cynic built neither Immix nor reference counting.
rule: >
  Immix is not worth a new heap if it saves at most the tenth of a run that Cynic attributed to
  allocating and to walking the sweep. Reference counting is not if it slows the common operations
  by more than Cynic's noise of 5.5%, and gains more than that on splay alone.
method: >
  Each is built here and compared with the collector that it would have replaced. Immix is sticky
  and does not move, as in Cynic's plan, and all three have the same nursery. The two tracing
  collectors keep Cynic's rule that every 32nd collection is major; the tuned arm shows how much of
  a gain comes from dropping that rule alone. Splay runs long enough for its steady state to
  outweigh building the tree. No cell here has a destructor, which favours Immix. Cynic measured
  neither collector, so its predictions are hypotheses, and the bounds that express them are ours.
margin: 2%
claims:
  - name: immix-best
    text: Immix's largest saving on any workload.
    ratio: workload_min(geomean(instructions[immix] / instructions[cynic]))
    condition: at least -10%
  - name: rc-overhead
    text: Reference counting's overhead on Cynic's four micro-benchmarks, as a geomean.
    ratio: workload_geomean(geomean(instructions[rc] / instructions[cynic]))
    workloads: [object-alloc, class-instantiate, prop-write, ctor-array-build]
    condition: at least +5.5%
  - name: rc-best
    text: Reference counting's largest saving on any workload but splay.
    ratio: workload_min(geomean(instructions[rc] / instructions[cynic]))
    workloads:
      [scheduler, ring-churn, cycles, fragment, object-alloc, class-instantiate, prop-write,
       ctor-array-build]
    condition: at least -5.5%
  - name: immix-gain
    text: Immix saves at most the tenth of a run that went to allocating and walking the sweep.
    ratio: geomean(instructions[immix] / instructions[cynic])
    hypothesis: at least -10%
    decisive: true
  - name: rc-marking
    text: Reference counting removes nearly all of splay's marking.
    ratio: mean(instructions_mark[rc]) / mean(instructions_mark[cynic])
    hypothesis: {splay: at most 0.1}
  - name: rc-gain
    text: Reference counting saves instructions on splay.
    ratio: geomean(instructions[rc] / instructions[cynic])
    hypothesis: {splay: at most -10%}
    decisive: true
  - name: rc-tax
    text: Reference counting costs at least 7% where little is retained.
    ratio: geomean(instructions[rc] / instructions[cynic])
    workloads: [object-alloc, class-instantiate, prop-write, ctor-array-build]
    hypothesis: at least +7%
    decisive: true
  - name: rc-all
    text: Instructions with reference counting.
    ratio: geomean(instructions[rc] / instructions[cynic])
  - name: rc-against-tuned
    text: >
      Instructions with reference counting, against mark-sweep whose major collections are triggered
      only by heap growth.
    ratio: geomean(instructions[rc] / instructions[tuned])
  - name: immix-peak
    text: Peak memory with Immix.
    ratio: mean(peak_pages_bytes[immix]) / mean(peak_pages_bytes[cynic])
  - name: rc-peak
    text: Peak memory with reference counting.
    ratio: mean(peak_pages_bytes[rc]) / mean(peak_pages_bytes[cynic])
  - name: rc-marking-untraced
    text: >
      Ablation: reference counting's marking on splay when heap growth triggers no backup trace.
    experiment: ablation
    ratio: mean(instructions_mark[rc-untraced]) / mean(instructions_mark[cynic])
  - name: immix-stop-the-world
    text: >
      Ablation: Immix on splay, against a mark-sweep that also marks without slices.
    experiment: ablation
    ratio: geomean(instructions[immix] / instructions[stop-the-world])
discussion: >
  Rejecting Immix was right: it saves a few percent at most. On splay it costs more than Cynic's
  collector, because incremental marking suspends the minor collections that count toward the next
  major one. Against a mark-sweep that also marks without slices, it saves a few percent there too,
  as the last table shows.

  Rejecting reference counting was right in terms of instructions. It removes most of splay's
  marking; the ablation shows that the rest is the backup trace, which heap growth triggers. It
  beats Cynic's collector on splay, but not a mark-sweep whose major collections are triggered only
  by heap growth, and programs that store often have the overhead that Cynic predicted.

  The exception, object-alloc, comes from our model: a literal's fields need no barrier here.
  class-instantiate makes the same objects by stores and has the overhead, and cynic-barrier
  measures the two forms side by side.
