format: 1
title: Can a growth policy tame the peaks?
source: djs (github.com/earendil-works/djs), decision D2047.
engine: djs
profile: djs
question: >
  Under dlmalloc a large peak comes from an arena that moved when it grew. djs tried shrinking the
  arena after each collection and then reserving the next threshold (1a), only reserving (1b), only
  shrinking (2), growing by 1.5 (3a) or 1.25 (3b), and a full collection before each rise of the
  threshold (5).
decision: djs rejected them all, since each made some workload worse.
rule: >
  djs calls a build worse if its mean peak is clearly above the baseline's on some workload (D2048).
  It gave no number; the smallest rise that it acted on was 10% (D2045), which is used here. A
  policy is rejected if it is worse by that rule; it is applied to the four for which djs reported
  such a rise.
method: >
  The first collection is minor, the old region is scanned by the generic walk and peaks are under
  dlmalloc, as in djs at the time. djs's figures are mostly single runs, and some of their baselines
  come from neighbouring records. Its policy 4, spare capacity in the atom table, is not tested: the
  amount was not published. The seeds keep 0 to 23 KB of real ballast alive.
margin: [50% of effect, 5%]
claims:
  - name: rise-1a
    text: The largest rise of the mean peak under policy 1a.
    ratio: workload_max(mean(peak_dlmalloc_bytes[1a]) / mean(peak_dlmalloc_bytes[base]))
    condition: at least +10%
  - name: rise-1b
    text: The largest rise of the mean peak under policy 1b.
    ratio: workload_max(mean(peak_dlmalloc_bytes[1b]) / mean(peak_dlmalloc_bytes[base]))
    condition: at least +10%
  - name: rise-2
    text: The largest rise of the mean peak under policy 2.
    ratio: workload_max(mean(peak_dlmalloc_bytes[2]) / mean(peak_dlmalloc_bytes[base]))
    condition: at least +10%
  - name: rise-3b
    text: The largest rise of the mean peak under policy 3b.
    ratio: workload_max(mean(peak_dlmalloc_bytes[3b]) / mean(peak_dlmalloc_bytes[base]))
    condition: at least +10%
  - name: worst-1a
    text: Shrinking and then reserving makes some workload worse.
    ratio: workload_max(mean(peak_dlmalloc_bytes[1a]) / mean(peak_dlmalloc_bytes[base]))
    published: 36.3/28.6
    decisive: true
  - name: worst-1b
    text: Reserving alone makes some workload worse.
    ratio: workload_max(mean(peak_dlmalloc_bytes[1b]) / mean(peak_dlmalloc_bytes[base]))
    published: 49.1/28.6
    decisive: true
  - name: worst-2
    text: Shrinking alone makes some workload worse.
    ratio: workload_max(mean(peak_dlmalloc_bytes[2]) / mean(peak_dlmalloc_bytes[base]))
    published: 45.4/28.6
    decisive: true
  - name: worst-3b
    text: Growing by 1.25 makes some workload worse.
    ratio: workload_max(mean(peak_dlmalloc_bytes[3b]) / mean(peak_dlmalloc_bytes[base]))
    published: 10.6/6.8
    decisive: true
  - name: 1a
    text: The peak when shrinking and then reserving.
    ratio: mean(peak_dlmalloc_bytes[1a]) / mean(peak_dlmalloc_bytes[base])
    published: {arrays: 36.3/28.6}
  - name: 1b
    text: The peak when reserving.
    ratio: mean(peak_dlmalloc_bytes[1b]) / mean(peak_dlmalloc_bytes[base])
    published: {arrays: 49.1/28.6}
  - name: "2"
    text: The peak when shrinking.
    ratio: mean(peak_dlmalloc_bytes[2]) / mean(peak_dlmalloc_bytes[base])
    published: {arrays: 45.4/28.6, higher-order: 36.9/28.4}
  - name: 3a
    text: The peak when growing by 1.5.
    ratio: mean(peak_dlmalloc_bytes[3a]) / mean(peak_dlmalloc_bytes[base])
    published: {json-date: 7.3/11.2, strbuild: 31.9/31.9}
  - name: 3b
    text: The peak when growing by 1.25.
    ratio: mean(peak_dlmalloc_bytes[3b]) / mean(peak_dlmalloc_bytes[base])
    published: {json-date: 5.9/11.2, json: 15.3/10.0, jsonh: 10.6/6.8, strbuild: 31.9/31.9}
  - name: "5"
    text: A full collection before each rise of the threshold costs instructions.
    ratio: geomean(instructions[5] / instructions[base])
    workloads: [arrays, json, jsonh, pi-like, strings]
    published: +2% to +6%
    margin: [50% of effect, 1%]
discussion: >
  Each peak under dlmalloc depends on whether the arena happens to be able to grow in place. So which
  workload a policy hurts, and by how much, need not carry over to a VM with other cell sizes. Only
  the finding that each policy hurts some workload can.
