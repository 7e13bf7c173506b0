format: 1
title: Should the old region be walked by per-kind slot plans?
source: djs (github.com/earendil-works/djs), decision D2055.
engine: djs
profile: djs
question: >
  The generic walk makes a call for each slot. A plan for each kind of cell, made from the layout
  table, lets a tight loop compare each slot with the boundary and call only for young targets.
decision: djs adopted it, for 3.3% fewer instructions where the live heap is small.
rule: >
  Slot plans are worth having if, where little else is live, they save more than the 1% of
  instructions that djs treats as noise.
method: >
  The seeds use djs's own padding, which keeps under 500 bytes alive from the sixth run on (see
  D2048), so their intervals are narrow.
margin: [50% of effect, 1%]
claims:
  - name: gain
    text: Instructions with slot plans.
    ratio: geomean(instructions[plans] / instructions[generic])
    workloads: [pi-like, props]
    condition: at most -1%
  - name: instructions-small-heaps
    text: Slot plans save instructions where little else is live.
    ratio: geomean(instructions[plans] / instructions[generic])
    published: {pi-like: 7795/8064, props: 7882/8154}
    decisive: true
  - name: instructions
    text: Slot plans save less on the other workloads.
    ratio: geomean(instructions[plans] / instructions[generic])
    published:
      jsonh: -1.6%
      strings: -0.8%
      json: -1% to +1%
      strbuild: -1% to +1%
      higher-order: -1% to +1%
      arrays: -1% to +1%
  - name: peak
    text: Peaks are unchanged.
    ratio: workload_geomean(geomean(peak_pages_bytes[plans] / peak_pages_bytes[generic]))
    published: 1
  - name: walk
    text: Instructions in the walk itself.
    ratio: workload_geomean(geomean(instructions_walk[plans] / instructions_walk[generic]))
replications:
  - name: own-engine
    title: gclab's own engine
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
  Slot plans remove about half of the walk's instructions. That matters where collections are
  frequent and little else is live, and hardly at all on the real programs. Peaks cannot change,
  since both arms collect at the same points.
