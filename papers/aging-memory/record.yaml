format: 1
title: Can aging be had without its cost in memory?
source: A question that djs (github.com/earendil-works/djs) left open in decision D2046.
profile: djs
question: >
  djs rejected aging for its peaks under dlmalloc, before it had a page allocator. Promoted garbage
  also counts as live when the next threshold is set, which adds headroom for more garbage. Does the
  cost go away under the page allocator, or with a discounting threshold, which adds no headroom for
  the bytes promoted since the last full collection?
rule: >
  Aging costs no memory if, under the page allocator and with the discounting threshold, no mean
  peak rises by more than 5%.
answer: >
  Under the page allocator aging changes the three peaks that djs named by {pages}, and by
  {discounted} with a threshold that discounts promoted bytes.
method: >
  Nothing is published, so each claim is a hypothesis that the cost is gone, on the three workloads
  whose peaks djs named. The seeds keep 0 to 23 KB of real ballast alive.
margin: 5%
claims:
  - name: worst-peak
    text: The largest change of the mean peak, with the discounting threshold.
    ratio: workload_max(mean(peak_pages_bytes[discounted]) / mean(peak_pages_bytes[minor]))
    condition: at most +5%
  - name: pages
    text: Under the page allocator, aging costs no memory.
    ratio: mean(peak_pages_bytes[aging]) / mean(peak_pages_bytes[minor])
    workloads: [pi-like, strbuild, json-replacer]
    hypothesis: at most 1
    decisive: true
  - name: discounted
    text: With the discounting threshold as well, aging costs no memory.
    ratio: mean(peak_pages_bytes[discounted]) / mean(peak_pages_bytes[minor])
    workloads: [pi-like, strbuild, json-replacer]
    hypothesis: at most 1
    decisive: true
  - name: discounted-dlmalloc
    text: With the discounting threshold, aging costs no memory even under dlmalloc.
    ratio: mean(peak_dlmalloc_bytes[discounted]) / mean(peak_dlmalloc_bytes[minor])
    workloads: [pi-like, strbuild, json-replacer]
    hypothesis: at most 1
  - name: footprint
    text: The heap's peak footprint under aging, without allocator overhead.
    ratio: mean(peak_bytes[aging]) / mean(peak_bytes[minor])
  - name: footprint-discounted
    text: The heap's peak footprint with the discounting threshold.
    ratio: mean(peak_bytes[discounted]) / mean(peak_bytes[minor])
  - name: instructions
    text: Instructions under aging.
    ratio: geomean(instructions[aging] / instructions[minor])
  - name: instructions-discounted
    text: Instructions with the discounting threshold.
    ratio: geomean(instructions[discounted] / instructions[minor])
replications:
  - name: own-engine
    title: gclab's own engine
    claims: [pages, discounted]
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
discussion: >
  Neither removes the cost. On pi-like and strbuild the heap's footprint is larger under aging, with
  any allocator, and leaving promoted bytes out of the threshold recovers little of that: the
  promoted garbage still occupies memory. The record frontier tries another rule for promotion.
