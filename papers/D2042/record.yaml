format: 1
title: Should a full collection promote its survivors?
source: djs (github.com/earendil-works/djs), decision D2042.
engine: djs
profile: djs
question: >
  If all that survives a full collection becomes old, minor collections skip a script's long-lived
  data too. But promoted cells that die remain until the next full collection, and count as live when
  each threshold is set.
decision: djs rejected it, because peaks rose by up to 76%.
rule: >
  djs calls a build worse if its mean peak is clearly above the baseline's on some workload (D2048).
  It gave no number; the smallest rise that it acted on was 10% (D2045), which is used here.
  Promotion is rejected if it is worse by that rule.
method: >
  The first collection is minor and peaks are under dlmalloc, as in djs at the time. Both arms walk
  the old region by slot plans, where djs still had its generic walk; that changes no peak. djs's
  figures are single runs. The seeds keep 2 to 62 KB of real ballast alive.
rerun: >
  The djs rerun is this project's measurement of djs's own wasm module at commit 72b2d705, built
  with rustc 1.96 and run under Node.js 26 on djs's own scripts. Its costs are executed wasm
  operators, and its peaks are the final size of linear memory, to 0.1 MiB. Promotion follows djs's
  commit 9ceb4188. Peaks are means of 4 to 16 runs with real ballast; without it they are the
  published ones, to 0.1 MiB. The footprint is from one unperturbed run. The profile's settings were
  identified from the rerun's allocation and collection data, so gclab's agreement with it is not an
  independent test.
margin: [50% of effect, 1%]
claims:
  - name: worst-peak
    text: The largest rise of the mean peak on any workload.
    ratio: workload_max(mean(peak_dlmalloc_bytes[promote]) / mean(peak_dlmalloc_bytes[old-region]))
    condition: at least +10%
    rerun: 12.91/6.89
  - name: peak
    text: Promotion raises the peak.
    ratio: mean(peak_dlmalloc_bytes[promote]) / mean(peak_dlmalloc_bytes[old-region])
    published: {higher-order: 45.3/28.4, jsonh: 12.0/6.8, pi-like: 6.3/4.2}
    decisive: true
    rerun: {higher-order: 45.70/28.80, jsonh: 12.91/6.89, pi-like: 6.26/4.34}
  - name: collector
    text: Collector instructions. djs says that its time fell where much survives, without figures.
    ratio: geomean(instructions_gc[promote] / instructions_gc[old-region])
  - name: footprint
    text: The heap's peak footprint, without allocator overhead.
    ratio: mean(peak_bytes[promote]) / mean(peak_bytes[old-region])
    rerun: {higher-order: 22437291/14839211, jsonh: 7062187/5259947, pi-like: 2067500/1480388}
  - name: instructions
    text: Instructions under promotion.
    ratio: geomean(instructions[promote] / instructions[old-region])
replications:
  - name: own-engine
    title: gclab's own engine
    claims: [peak, footprint, instructions]
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
      arms: [{name: old-region, gc: minor}, {name: promote, gc: "minor,promote=on"}]
  - name: real-programs
    title: real programs
    text: >
      Four npm packages on gclab's own engine, with reduced inputs. They were chosen for how often
      they collect, before any arm was compared.
    claims: [peak, footprint, instructions]
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
      arms: [{name: old-region, gc: minor}, {name: promote, gc: "minor,promote=on"}]
      workloads:
        - {name: immutable, run: "@npm/immutable,small,rounds=3"}
        - {name: lodash, run: "@npm/lodash,small,rounds=8"}
        - {name: postcss, run: "@npm/postcss,small,rounds=6"}
        - {name: react, run: "@npm/react,small,rounds=6"}
discussion: >
  djs was right: the rerun repeats its figures, and they hold under real ballast. Promoted garbage
  raises the heap's footprint, and with it the thresholds. Under dlmalloc the peak then changes in
  steps, since a larger arena may or may not fit the holes that earlier ones left.

  The rise is smaller on gclab's own engine. On the real programs promotion hardly changes the
  footprint, and saves little.
