format: 1
title: Should minor collections skip the base image?
source: djs (github.com/earendil-works/djs), decision D2041.
engine: djs
profile: djs
question: >
  Every full collection marks and updates the builtins again. With the sealed image as an old region,
  a minor collection only walks it: one linear scan for references to young cells. Every 16th
  collection is full.
decision: djs adopted it, for 5 to 6% fewer instructions where the live heap is small.
rule: >
  The old region is worth having if, where little else is live, it saves more than the 1% of
  instructions that djs treats as noise.
method: >
  The old region is scanned by the generic walk, the first collection is minor and peaks are under
  dlmalloc, as in djs at the time. djs's figures are single runs. Its collection times are compared
  with the collector's instruction counts here. The seeds use djs's own padding, which keeps under
  500 bytes alive from the sixth run on (see D2048), so their intervals are narrow.
rerun: >
  The djs rerun is this project's measurement of djs's own wasm module at commit 72b2d705, built
  with rustc 1.96 and run under Node.js 26 on djs's own scripts. Its costs are executed wasm
  operators, and its peaks are the final size of linear memory, to 0.1 MiB. Each cost is from one
  unperturbed run, and strbuild's peak is the mean of 24 runs. The profile's settings were
  identified from the rerun's allocation and collection data, so gclab's agreement with it is not an
  independent test.
margin: [50% of effect, 1%]
claims:
  - name: gain
    text: Instructions with the old region.
    ratio: geomean(instructions[old-region] / instructions[compact])
    workloads: [pi-like, props]
    condition: at most -1%
    rerun: {pi-like: 7907/8707, props: 10762/11487}
  - name: instructions-small-heaps
    text: The old region saves instructions where little else is live.
    ratio: geomean(instructions[old-region] / instructions[compact])
    published: {pi-like: -5.7%, props: -5.3%}
    decisive: true
    rerun: {pi-like: 7907/8707, props: 10762/11487}
  - name: instructions
    text: The old region changes instructions little on the other workloads.
    ratio: geomean(instructions[old-region] / instructions[compact])
    published:
      strings: -1.4%
      json: +1% to +2%
      strbuild: -0.4% to +0.4%
      forof: -0.4% to +0.4%
      jsonh: -0.4% to +0.4%
      higher-order: -0.4% to +0.4%
      arrays: -0.4% to +0.4%
  - name: collector
    text: The cost of collection.
    ratio: geomean(instructions_gc[old-region] / instructions_gc[compact])
    published:
      props: 10.0/20.4
      pi-like: 18.1/29.3
      strings: 2.5/4.2
      strbuild: 4.2/6.0
      forof: 1.1/1.4
      jsonh: 4.5/5.4
      higher-order: 8.4/10.0
      arrays: 4.5/4.9
      json: 2.6/2.8
    rerun: {props: 573.6/1299.3, pi-like: 911.7/1711.7}
  - name: base-only
    text: A minor collection of the base image alone, against a full one.
    experiment: base-only
    ratio: geomean(instructions_gc[minor] / instructions_gc[full])
    published: 0.080/0.177
  - name: peak
    text: Two peaks changed, which djs attributed to where the allocator placed the arena.
    ratio: mean(peak_dlmalloc_bytes[old-region]) / mean(peak_dlmalloc_bytes[compact])
    published: {strbuild: 31.9/25.5, strings: 12.9/14.1}
    margin: [50% of effect, 5%]
    rerun: {strbuild: 28.07/25.51}
  - name: instructions-with-plans
    text: Instructions when the old region is walked by slot plans, as it is since D2055.
    ratio: geomean(instructions[plans] / instructions[compact])
  - name: base-only-with-plans
    text: A minor collection of the base image alone by slot plans, against a full one.
    experiment: base-only
    ratio: geomean(instructions_gc[minor] / instructions_gc[full])[plans]
replications:
  - name: own-engine
    title: gclab's own engine
    text: The old region is walked by slot plans, which is gclab's default.
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
      arms: [compact, {name: old-region, gc: minor}]
  - name: real-programs
    title: real programs
    text: >
      Four npm packages on gclab's own engine, with reduced inputs. They were chosen for how often
      they collect, before any arm was compared.
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
      arms: [compact, {name: old-region, gc: minor}]
      workloads:
        - {name: immutable, run: "@npm/immutable,small,rounds=3"}
        - {name: lodash, run: "@npm/lodash,small,rounds=8"}
        - {name: postcss, run: "@npm/postcss,small,rounds=6"}
        - {name: react, run: "@npm/react,small,rounds=6"}
discussion: >
  djs was right, and the rerun finds a larger saving than it published. The old region pays where
  the base image is most of what is live. The real programs collect less often and have more data of
  their own, which every minor collection traces, so they save under 1%.

  Our model misses the size of the saving on pi-like. The cost of collection falls by about as much
  as in the rerun, but collection is a smaller part of the run here. It also misses the rise in
  strbuild's peak, which depends on where the allocator places the arena (see D2045).
