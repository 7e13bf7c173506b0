format: 1
title: What is splay's live heap made of, and does it stay level?
aliases: [cynic-plateau]
source: Cynic (github.com/chicoxyzzy/cynic), docs/gc-immix-rearchitecture.md, on the memory axis.
question: >
  Cynic needed five times the memory of other engines for splay. Either it leaked removed nodes or
  its objects were large, so it counted the live objects, at three sizes and over forty rounds.
decision: The count stayed constant and memory was linear in it, so the cause was its 408-byte object.
rule: >
  There is no leak if the live heap does not grow with the number of updates, and grows in
  proportion to the tree. Both are required here to within 1%.
method: >
  Objects are counted by padding each with 8 bytes and dividing the growth in live bytes. Arrays are
  not padded here, so that finds 64 of Cynic's 96 objects for each node. Subtracting the results for
  two tree sizes cancels the base image. Cynic's memory is resident set size, as is ours in the last
  two tables; the first of them has objects of Cynic's 408 bytes.
margin: 1%
claims:
  - name: no-growth
    text: The live heap after 40 rounds of 80 updates, against that after one.
    ratio: mean(live_bytes[40 rounds]) / mean(live_bytes[2000 nodes])
    condition: -1% to +1%
  - name: proportional
    text: The growth of the live heap from 4,000 nodes to 8,000, over that from 2,000 to 4,000.
    value: >
      (mean(live_bytes[8000 nodes]) - mean(live_bytes[4000 nodes])) / (mean(live_bytes[4000 nodes])
      - mean(live_bytes[2000 nodes]))
    condition: 1.98 to 2.02
  - name: plateau
    text: The live heap is the same after 40 rounds of 80 updates as after one.
    ratio: mean(live_bytes[40 rounds]) / mean(live_bytes[2000 nodes])
    published: 1
    decisive: true
  - name: objects
    text: A node of the tree is 64 objects, besides its 32 arrays.
    value: >
      (mean(live_bytes[padded] - live_bytes[cynic])[8000 nodes] -
      mean(live_bytes[padded] - live_bytes[cynic])[4000 nodes]) / 8 / 4000
    published: 64
    margin: 1
    decisive: true
  - name: bytes-per-object
    text: Live bytes for each of Cynic's 96 objects, strings included. Cynic had about 465.
    value: (mean(live_bytes[8000 nodes]) - mean(live_bytes[4000 nodes])) / 4000 / 96
  - name: linear
    text: From 4,000 nodes to 8,000, memory grows twice as much as from 2,000 to 4,000.
    experiment: resident
    value: >
      (mean(peak_rss_bytes[8000 nodes]) - mean(peak_rss_bytes[4000 nodes])) /
      (mean(peak_rss_bytes[4000 nodes]) - mean(peak_rss_bytes[2000 nodes]))
    published: 176/93
    margin: 0.2
  - name: linear-unpadded
    text: >
      Ablation: the same ratio with gclab's own objects of 32 bytes.
    experiment: resident
    value: >
      ((mean(peak_rss_bytes[8000 nodes]) - mean(peak_rss_bytes[4000 nodes])) /
      (mean(peak_rss_bytes[4000 nodes]) - mean(peak_rss_bytes[2000 nodes])))[32 bytes]
discussion: >
  The live count is flat and the live bytes are in proportion to the tree, so nothing leaks.
  Resident size grows as Cynic's did once the objects have Cynic's size. With gclab's own, which are
  13 times smaller, it is not quite in proportion to the tree, as the last table shows.
