format: 1
title: Copy the heap, or compact it in place?
aliases: [D2040, D18]
source: djs (github.com/earendil-works/djs), decisions D018 and D2040.
engine: djs
profile: djs
question: >
  Cheney's collector needs a second space as large as the first. Sliding compaction needs only a
  bitmap and a small table, but makes more passes. Both keep the same cells, so their collections run
  at the same points.
decision: djs adopted compaction, for lower peaks at up to 5.5% more instructions.
rule: >
  Compaction is worth having if it lowers the peak and costs at most 5.5% more instructions, the
  most that djs accepted. Both are taken as geomeans here, and the peak must fall by djs's smallest
  gain of 3%.
method: >
  Peaks are under dlmalloc. djs's figures are single runs. Its collection times are compared with
  the collector's instruction counts here. The seeds keep 0 to 23 KB of real ballast alive.
margin: [50% of effect, 1%]
claims:
  - name: peak-gain
    text: The geomean of the peak under compaction.
    ratio: workload_geomean(mean(peak_dlmalloc_bytes[compact]) / mean(peak_dlmalloc_bytes[cheney]))
    workloads: [strbuild, higher-order, arrays, json, jsonh, forof, pi-like, props, strings]
    condition: at most -3%
  - name: instruction-cost
    text: The geomean of the instructions under compaction.
    ratio: workload_geomean(geomean(instructions[compact] / instructions[cheney]))
    workloads: [strbuild, higher-order, arrays, json, jsonh, forof, pi-like, props, strings]
    condition: at most +5.5%
  - name: peak-overall
    text: Over the nine workloads that allocate, compaction lowers the peak by 3 to 52%.
    ratio: workload_geomean(mean(peak_dlmalloc_bytes[compact]) / mean(peak_dlmalloc_bytes[cheney]))
    workloads: [strbuild, higher-order, arrays, json, jsonh, forof, pi-like, props, strings]
    published: -52% to -3%
    decisive: true
  - name: instructions-overall
    text: Over the same nine workloads, compaction costs up to 5.5% more instructions.
    ratio: workload_geomean(geomean(instructions[compact] / instructions[cheney]))
    workloads: [strbuild, higher-order, arrays, json, jsonh, forof, pi-like, props, strings]
    published: +0.7% to +5.5%
    decisive: true
  - name: peak
    text: The peak under compaction.
    ratio: mean(peak_dlmalloc_bytes[compact]) / mean(peak_dlmalloc_bytes[cheney])
    published:
      strbuild: 31.6/45.6
      higher-order: 28.4/39.0
      arrays: 28.6/29.6
      json: 9.9/12.6
      jsonh: 6.8/12.1
      forof: 9.8/10.7
      pi-like: 4.2/6.1
      props: 2.9/4.4
      strings: 7.9/16.5
      loop: 1.7/1.7
    margin: [50% of effect, 5%]
  - name: instructions
    text: Instructions under compaction.
    ratio: geomean(instructions[compact] / instructions[cheney])
    published:
      strbuild: +2.3%
      higher-order: +1.3%
      arrays: +1.3%
      json: +4.1%
      jsonh: +5.5%
      forof: +0.7%
      pi-like: +3.8%
      props: +3.8%
      strings: +3.1%
      loop: -0.1%
  - name: collection
    text: One collection of a large heap takes 1.1 to 1.6 times as long.
    experiment: one-collection
    ratio: geomean(instructions_gc[compact] / instructions_gc[cheney])
    published:
      records: 1.50
      records-half-dead: 1.09 to 1.17
      linked-list: 1.14 to 1.22
      list-half-dead: 1.54 to 1.61
  - name: sandbox
    text: The peak of a small sandbox, started warm from its sealed image or cold.
    experiment: sandbox
    ratio: mean(peak_dlmalloc_bytes[compact]) / mean(peak_dlmalloc_bytes[cheney])
    published:
      {warm-return: 2.00/2.00, cold-return: 2.94/3.56, warm-tools: 2.13/3.13, cold-tools: 4.31/4.69}
    margin: [50% of effect, 5%]
  - name: reserve
    text: Growing the arena to the next threshold right after a collection raises the peak.
    experiment: sandbox
    ratio: mean(peak_dlmalloc_bytes[reserve]) / mean(peak_dlmalloc_bytes[compact])
    published: {warm-tools: 3.63/2.13}
replications:
  - name: own-engine
    title: gclab's own engine
    claims: [peak, instructions]
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
  - name: real-programs
    title: real programs
    text: >
      Four npm packages on gclab's own engine, with reduced inputs. They were chosen for how often
      they collect, before any arm was compared.
    claims: [peak, instructions]
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
      workloads:
        - {name: immutable, run: "@npm/immutable,small,rounds=3"}
        - {name: lodash, run: "@npm/lodash,small,rounds=8"}
        - {name: postcss, run: "@npm/postcss,small,rounds=6"}
        - {name: react, run: "@npm/react,small,rounds=6"}
discussion: >
  For one collection, djs measured time and this record counts instructions. Instruction counts omit
  the cache misses and page faults that a second space causes, so they are biased toward copying.

  No Cheney run of djs went into the profile, so the agreement of most peaks is an independent check
  of it. A single peak under dlmalloc depends on which hole a to-space happens to fit, so it need
  not agree with djs's one run.
