format: 1
title: Should large blocks come from a page allocator?
source: djs (github.com/earendil-works/djs), decision D2053.
engine: djs
profile: djs
question: >
  dlmalloc never extends memory to grow a block in place, so a growing arena is copied and leaves a
  hole. A page allocator beneath it can grow the last block in place.
decision: djs adopted it, because the largest peaks halved.
rule: >
  The page allocator is worth having if it clearly lowers the peaks of large heaps. The 10% on which
  djs acted in D2045 is used here.
method: >
  Each run's log of host blocks is replayed into all three allocators, so they see the same
  requests. The seeds keep 0 to 23 KB of real ballast alive. djs's figures for instructions are not
  tested, since allocators are not counted here.
margin: [50% of effect, 5%]
claims:
  - name: gain
    text: The geomean of the page allocator's peak over dlmalloc's, on large heaps.
    ratio: workload_geomean(mean(peak_pages_bytes) / mean(peak_dlmalloc_bytes))
    workloads: [strbuild, arrays, higher-order, foreach, forof]
    condition: at most -10%
  - name: large
    text: The page allocator halves the peaks of workloads with large heaps.
    ratio: mean(peak_pages_bytes) / mean(peak_dlmalloc_bytes)
    published:
      {strbuild: 19.5/38.6, arrays: 14.3/28.0, higher-order: 15.5/28.9, foreach: 5.3/9.3, forof: 5.3/9.3}
    decisive: true
  - name: others
    text: The other peaks change less, in either direction.
    ratio: mean(peak_pages_bytes) / mean(peak_dlmalloc_bytes)
    published:
      strings: 11.26/11.97
      json-date: 4.81/6.12
      json-indent: 5.92/6.30
      pi-like: 2.81/3.70
      json: 6.8/6.2
      json-replacer: 4.83/4.43
      jsonh: 6.3/6.2
      json-text: 2.6/2.5
      props: 2.53/2.43
      loop: 1.6/1.6
  - name: jemalloc
    text: jemalloc against dlmalloc, on the same requests. djs did not try it.
    ratio: mean(peak_jemalloc_bytes) / mean(peak_dlmalloc_bytes)
  - name: pages-overhead
    text: The ratio of the page allocator's peak to the heap's peak footprint.
    ratio: mean(peak_pages_bytes) / mean(peak_bytes)
  - name: dlmalloc-overhead
    text: The ratio of dlmalloc's peak to the heap's peak footprint.
    ratio: mean(peak_dlmalloc_bytes) / mean(peak_bytes)
replications:
  - name: own-engine
    title: gclab's own engine
    claims: [large]
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
      arms: [minor]
  - name: real-programs
    title: real programs
    text: >
      Four npm packages on gclab's own engine, with reduced inputs. They were chosen for how often
      they collect, before any arm was compared.
    claims: [large]
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
      arms: [minor]
      workloads:
        - {name: immutable, run: "@npm/immutable,small,rounds=3"}
        - {name: lodash, run: "@npm/lodash,small,rounds=8"}
        - {name: postcss, run: "@npm/postcss,small,rounds=6"}
        - {name: react, run: "@npm/react,small,rounds=6"}
discussion: >
  Under either allocator, a peak is high if the arena had to move when it was large. That happens
  far less often under the page allocator, but still does when another block follows the arena.
  Individual ratios therefore depend on exact block sizes, and need not carry over between VMs. The
  profile describes an earlier djs than this decision's, with a larger base image.
