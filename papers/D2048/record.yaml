format: 1
title: How often does a single run pick the wrong winner?
source: djs (github.com/earendil-works/djs), decision D2048.
engine: djs
profile: djs
question: >
  A run is deterministic, but its peak under dlmalloc is a step function of the heap's exact size.
  Does a live string of up to 23 KB move the peak enough to reverse a comparison?
decision: djs made 24 perturbed runs its rule for every claim about memory.
rule: >
  Single runs cannot be trusted if a few kilobytes of live data alone change some peak by 10%, the
  smallest rise that djs acted on (D2045).
answer: >
  But djs's padding barely perturbs. Its repeat builds a rope above 4,096 characters, so in the
  rerun 19 of the 24 runs keep 344 to 456 bytes alive, not 5 to 23 KB. D2045's gain is an artefact
  of that.
method: >
  The comparison is the one that prompted the rule: collection with and without an old region
  (D2041). A run picks the wrong winner if it orders the two arms differently from their means over
  all 24 seeds; a tie does not count. djs gave no rate. It saw one run put strings at 12.9 against
  14.1 MiB, where the means were 14.85 against 14.25, so its rate was at least 1 in 24.

  experiment.yaml keeps a flat string of 0 to 23 KB alive, which is what djs intended. rope.yaml has
  the padding that djs's runs really have.
rerun: >
  The djs rerun is this project's measurement of djs's own wasm module at commit 72b2d705, built
  with rustc 1.96 and run under Node.js 26 on djs's own scripts. Its costs are executed wasm
  operators, and its peaks are the final size of linear memory, to 0.1 MiB. The spread under real
  ballast is strbuild's, over 16 runs that keep 2 to 62 KB alive. The profile's settings were
  identified from the rerun's allocation and collection data, so gclab's agreement with it is not an
  independent test.
margin: [50% of effect, 5%]
claims:
  - name: unreliable
    text: The largest ratio of the maximum peak to the minimum, under real ballast.
    ratio: workload_max(arm_max(max(peak_dlmalloc_bytes) / min(peak_dlmalloc_bytes)))
    condition: at least +10%
    rerun: 33.1/18.4
  - name: wrong-winner
    text: On some workload, some single run picks the wrong winner.
    share: workload_max(wrong_winner(peak_dlmalloc_bytes[old-region], peak_dlmalloc_bytes[compact]))
    published: at least 1/24
    margin: 0.1%
    decisive: true
  - name: widest-spread
    text: On some workload, the size of the live string alone changes the peak by a third.
    ratio: workload_max(arm_max(max(peak_dlmalloc_bytes) / min(peak_dlmalloc_bytes)))
    published: 18.6/14.1 to 10.3/7.5
    decisive: true
  - name: spread
    text: The ratio of the maximum peak to the minimum, in the arm where it is larger.
    ratio: arm_max(max(peak_dlmalloc_bytes) / min(peak_dlmalloc_bytes))
    published: {strings: 18.6/14.1, json-indent: 10.3/7.5}
  - name: spread-rope
    text: The same ratio with djs's own padding.
    experiment: rope
    ratio: arm_max(max(peak_dlmalloc_bytes) / min(peak_dlmalloc_bytes))
  - name: rate-dlmalloc
    text: The fraction of single runs that pick the wrong winner, under dlmalloc.
    share: wrong_winner(peak_dlmalloc_bytes[old-region], peak_dlmalloc_bytes[compact])
  - name: rate-pages
    text: The fraction of single runs that pick the wrong winner, under the page allocator.
    share: wrong_winner(peak_pages_bytes[old-region], peak_pages_bytes[compact])
replications:
  - name: own-engine
    title: gclab's own engine
    claims: [spread, rate-dlmalloc, rate-pages]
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
    claims: [spread, rate-dlmalloc, rate-pages]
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
  The finding holds, and real ballast spreads the peaks further than djs saw. With djs's own padding
  only the first five runs differ much in size, and the spread on strings and json-indent is far
  smaller.

  The rate of wrong winners has a wide interval where the two arms' means are nearly equal, because
  the true winner is then uncertain. Single runs pick wrong winners under the page allocator too.
