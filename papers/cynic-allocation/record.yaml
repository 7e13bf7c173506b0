format: 1
title: How much would bump allocation save over pools?
source: Cynic (github.com/chicoxyzzy/cynic), docs/gc-immix-rearchitecture.md, phase 0 (a) and (c).
question: >
  Immix's best-known gain is bump allocation. Cynic planned to time a bump allocator against its
  pools, but first profiled the fraction of a run that allocation takes.
decision: Allocation was 2 to 5% of splay and 1% of richards, so it built no bump allocator.
rule: >
  Bump allocation is not worth a new heap if it saves at most 5% of a run, the largest fraction that
  Cynic found allocation to take.
method: >
  Both arms trace the whole heap with the world stopped and have no barrier, so their mutators differ
  in allocation alone. Cynic's fractions are an upper bound on what it could have saved. Here runs of
  free cells in a pool feed the same inline bump allocator as Immix's holes, which narrows the gap.
margin: 1%
claims:
  - name: small-gain
    text: The largest saving from bump allocation, on the two programs that Cynic profiled.
    ratio: >
      workload_min(geomean(1 + (instructions_mutator[bump] - instructions_mutator[pools]) /
      instructions[pools]))
    workloads: [splay, scheduler]
    condition: at least -5%
  - name: gain
    text: Bump allocation saves no more than allocation's fraction of the run.
    ratio: geomean(1 + (instructions_mutator[bump] - instructions_mutator[pools]) / instructions[pools])
    published: {splay: -5% to +0%, scheduler: -1% to +0%}
    decisive: true
  - name: mutator
    text: The mutator's instructions with bump allocation. Cynic has no figure.
    ratio: geomean(instructions_mutator[bump] / instructions_mutator[pools])
  - name: sweep
    text: The sweep's instructions with lines. Cynic has no figure.
    ratio: geomean(instructions_sweep[bump] / instructions_sweep[pools])
    workloads: [splay, object-alloc, ctor-array-build]
discussion: >
  Here a pool is bump-allocated, one run of free cells at a time, so only the refills differ, and
  there is little to gain.
