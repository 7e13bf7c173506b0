format: 1
title: Should cells be promoted after surviving two collections?
source: djs (github.com/earendil-works/djs), decision D2046.
engine: djs
profile: djs
question: >
  The old region holds only what was sealed, so every minor collection traces the script's own
  long-lived data again. Aging moves the boundary past cells that have survived twice, and runs a
  full collection once promotion has grown the old region by half.
decision: djs rejected it, since it saved 1 to 2% of instructions and raised some peaks by half.
rule: >
  djs calls a build worse if its mean peak is clearly above the baseline's on some workload (D2048).
  It gave no number; the smallest rise that it acted on was 10% (D2045), which is used here. Aging
  is rejected if it is worse by that rule.
answer: >
  Aging raises pi-like's mean peak by 45% in the djs rerun, and changes it by {peak-ballast/pi-like}
  in gclab's model of djs.

  On real programs it changes the peak under dlmalloc by {real-programs/peak-ballast}, and the
  instructions by {real-programs/instructions-ballast}.
method: >
  Peaks are under dlmalloc, and the first collection is minor, as in djs at the time. Both arms walk
  the old region by slot plans, where djs still had its generic walk; that changes no peak. djs's
  collection times are compared with the collector's instruction counts here. Its peaks came from 8
  runs.

  experiment.yaml uses djs's own padding, which keeps under 500 bytes alive from the sixth run on
  (see D2048). ballast.yaml keeps 2 to 62 KB alive, and the condition uses it.
rerun: >
  The djs rerun is this project's measurement of djs's own wasm module at commit 72b2d705, built
  with rustc 1.96 and run under Node.js 26 on djs's own scripts. Its costs are executed wasm
  operators, and its peaks are the final size of linear memory, to 0.1 MiB. djs did not publish its
  prototype, so aging was rebuilt from its description. Peaks are means of 8 to 24 runs, or of 2 for
  eighth and full-first on pi-like; each cost is from one unperturbed run. The profile's settings
  were identified from the rerun's allocation and collection data, so gclab's agreement with it is
  not an independent test.
margin: [50% of effect, 1%]
claims:
  - name: worst-peak
    text: The largest rise of the mean peak on any workload.
    experiment: ballast
    ratio: workload_max(mean(peak_dlmalloc_bytes[aging]) / mean(peak_dlmalloc_bytes[minor]))
    condition: at least +10%
    rerun: 6.29/4.34
  - name: peak
    text: Aging raises the mean peak.
    ratio: mean(peak_dlmalloc_bytes[aging]) / mean(peak_dlmalloc_bytes[minor])
    published: {pi-like: 6.3/4.3, strbuild: 33.2/27.4, json-replacer: 12.3/6.8}
    margin: [50% of effect, 5%]
    decisive: true
    rerun: {pi-like: 6.30/4.30, strbuild: 29.54/28.07, json-replacer: 11.63/6.90}
  - name: peak-ballast
    text: The mean peak under aging, with real ballast.
    experiment: ballast
    ratio: mean(peak_dlmalloc_bytes[aging]) / mean(peak_dlmalloc_bytes[minor])
    published: {pi-like: 6.3/4.3, strbuild: 33.2/27.4, json-replacer: 12.3/6.8}
    rerun: {pi-like: 6.29/4.34, strbuild: 32.04/26.08, json-replacer: 9.01/7.04}
    margin: [50% of effect, 5%]
  - name: instructions
    text: Aging saves few instructions.
    ratio: geomean(instructions[aging] / instructions[minor])
    published:
      {props: -2.1%, jsonh: -1.2%, json: -1.1%, pi-like: -1.0%, strbuild: -0.8%, strings: +0.7%}
    rerun: {props: 10695/10762, pi-like: 7805/7907}
  - name: collector
    text: Aging makes collection cheaper.
    ratio: geomean(instructions_gc[aging] / instructions_gc[minor])
    published: {higher-order: -15% to -12%, pi-like: -21% to -12%, props: -9% to -7%}
    rerun: {props: 507.2/573.6, pi-like: 810.7/911.7}
  - name: eighth
    text: >
      A full collection whenever promotion has grown the old region by an eighth undoes the rise in
      one peak but not the other.
    ratio: mean(peak_dlmalloc_bytes[eighth]) / mean(peak_dlmalloc_bytes[minor])
    published: {pi-like: 4.3/4.3, strbuild: at least +10%}
    margin: [50% of effect, 5%]
    rerun: {pi-like: 4.30/4.30, strbuild: 29.54/28.07}
  - name: full-first
    text: A full collection before each rise of the threshold undoes the rise in all peaks but one.
    ratio: mean(peak_dlmalloc_bytes[full-first]) / mean(peak_dlmalloc_bytes[minor])
    published: {pi-like: 5.8/4.3, strbuild: 1, json-replacer: 1}
    margin: [50% of effect, 5%]
    rerun: {pi-like: 5.00/4.30}
  - name: footprint
    text: The heap's peak footprint under aging, without allocator overhead.
    experiment: ballast
    ratio: mean(peak_bytes[aging]) / mean(peak_bytes[minor])
    rerun: {pi-like: 2141876/1480388, strbuild: 21386761/18420646, json-replacer: 5432103/4914151}
  - name: instructions-ballast
    text: Instructions under aging, with real ballast.
    experiment: ballast
    ratio: geomean(instructions[aging] / instructions[minor])
replications:
  - name: own-engine
    title: gclab's own engine
    claims: [peak-ballast, footprint, instructions-ballast]
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
      arms: [minor, aging]
  - name: real-programs
    title: real programs
    text: >
      Four npm packages on gclab's own engine, with reduced inputs. They were chosen for how often
      they collect, before any arm was compared.
    claims: [peak-ballast, footprint, instructions-ballast]
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
      arms: [minor, aging]
      workloads:
        - {name: immutable, run: "@npm/immutable,small,rounds=3"}
        - {name: lodash, run: "@npm/lodash,small,rounds=8"}
        - {name: postcss, run: "@npm/postcss,small,rounds=6"}
        - {name: react, run: "@npm/react,small,rounds=6"}
discussion: >
  djs was right. Its published rise on pi-like repeats exactly in the rerun, and its other two
  workloads rise too. Aging costs memory where data outlives two collections and then dies.

  Where gclab and the rerun differ, it is our model that misses. On json-replacer the heap's
  footprint rises as much as in djs, but the larger arena fits a hole here, and in djs it does so
  only for some sizes of ballast. The two remedies on pi-like also fall on the other side of a step
  than in djs, where they were rerun only twice.

  The instruction counts that differ have no rerun. They come from a baseline with slot plans, where
  djs's had the generic walk, and all are within about 2% of no effect.

  On real programs aging saves almost nothing and raises the footprint by less. The record
  aging-memory repeats the experiment under the page allocator.
