format: 1
title: Should the first collection be full?
source: djs (github.com/earendil-works/djs), decision D2045.
engine: djs
profile: djs
question: >
  Some cells of the base image die as soon as a script starts. Minor collections count them as
  live, which shifts every later threshold, and with it the allocator's placements. A full first
  collection removes them.
decision: >
  djs adopted it, because it undid the rise in strbuild's peak that the old region (D2041) had caused.
rule: >
  The change is needed if strbuild's mean peak is clearly higher without it, over runs that keep a
  string of varying size alive (D2048). djs acted on a rise of 10%, which is used here.
answer: >
  The djs rerun repeats the published gain, from 28.07 to 25.51 MiB, but only with djs's padding,
  which keeps under 500 bytes alive in 19 of its 24 runs. With 2 to 62 KB of real ballast the gain
  vanishes: 26.08 MiB without the change and 26.20 with it. The change costs little: {instructions}
  instructions in gclab's model of djs.
method: >
  The old region is scanned by the generic walk and peaks are under dlmalloc, as in djs at the time.
  experiment.yaml uses djs's own padding. ballast.yaml keeps 2 to 62 KB alive, and the condition
  uses it.
rerun: >
  The djs rerun is this project's measurement of djs's own wasm module at commit 72b2d705, built
  with rustc 1.96 and run under Node.js 26 on djs's own scripts. Its costs are executed wasm
  operators, and its peaks are the final size of linear memory, to 0.1 MiB. Peaks are from 24 runs
  with djs's padding, and from 16 with real ballast. The profile's settings were identified from the
  rerun's allocation and collection data, so gclab's agreement with it is not an independent test.
margin: [50% of effect, 5%]
claims:
  - name: rise
    text: strbuild's mean peak without the change, against that with it, under real ballast.
    experiment: ballast
    ratio: mean(peak_dlmalloc_bytes[first-minor]) / mean(peak_dlmalloc_bytes[first-full])
    condition: at least +10%
    rerun: 26.08/26.20
  - name: restores
    text: With a full first collection, the mean peak is what it is without an old region.
    ratio: mean(peak_dlmalloc_bytes[first-full]) / mean(peak_dlmalloc_bytes[compact])
    published:
      strbuild: 25.51/25.50
      json-indent: 10.30/10.48
      strings: 14.90/14.25
      json-replacer: 6.76/6.99
    rerun: {strbuild: 25.51/25.51}
  - name: strbuild
    text: A full first collection lowers strbuild's mean peak.
    ratio: mean(peak_dlmalloc_bytes[first-full]) / mean(peak_dlmalloc_bytes[first-minor])
    published: {strbuild: 25.51/28.07}
    decisive: true
    rerun: 25.51/28.07
  - name: strbuild-ballast
    text: The same, under real ballast.
    experiment: ballast
    ratio: mean(peak_dlmalloc_bytes[first-full]) / mean(peak_dlmalloc_bytes[first-minor])
    published: 25.51/28.07
    rerun: 26.20/26.08
  - name: mean
    text: The effect of a full first collection on the other mean peaks.
    ratio: mean(peak_dlmalloc_bytes[first-full]) / mean(peak_dlmalloc_bytes[first-minor])
    published:
      json-indent: 10.30/7.55
      strings: 14.90/14.85
      json-replacer: 6.76/6.87
      json: 9.9/10.0
      json-date: 11.0/11.2
      pi-like: 4.2/4.3
  - name: max
    text: The effect of a full first collection on the largest of 24 peaks.
    ratio: max(peak_dlmalloc_bytes[first-full]) / max(peak_dlmalloc_bytes[first-minor])
    published: {strbuild: 25.6/31.9, json-indent: 10.3/8.8, strings: 18.6/18.1, json-replacer: 7.4/7.6}
    rerun: {strbuild: 25.6/31.9}
  - name: instructions
    text: Instructions stay within noise.
    ratio: workload_geomean(geomean(instructions[first-full] / instructions[first-minor]))
    published: 1
    margin: 1%
replications:
  - name: own-engine
    title: gclab's own engine
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
discussion: >
  djs's effect came from 17.7 KB of base cells that died at once and moved a threshold by a page.
  That changed where the allocator placed the arena, which raised some peaks and lowered others. Its
  padding then sampled almost one heap size, so a matter of placement looked systematic. Over the
  six rerun sizes of real ballast up to 22 KB, the range that djs intended, a gain of 7% remains;
  the larger sizes cancel it.

  Our model misses the gain under djs's padding, which depends on exact sizes. Under real ballast it
  agrees with the rerun that there is none.
