format: 1
title: Should the arena's growth stop at the threshold?
source: djs (github.com/earendil-works/djs), decision D1870.
engine: djs
profile: djs
question: >
  An arena that doubles may end up nearly twice as large as the threshold at which it is collected.
  Stopping at the threshold, rounded to whole pages, avoids that. Keeping the from-space as the next
  to-space might also save host allocations.
decision: >
  djs adopted stopping at the threshold, for peaks up to 39% lower, and rejected keeping the
  from-space.
rule: >
  Stopping is worth having if it clearly lowers the peak overall, and keeping the from-space is not
  if it clearly raises some peak. The 10% on which djs acted in D2045 is used for both.
method: >
  The collector is Cheney's, without slack, and peaks are under dlmalloc, as in djs at the time.
  djs's figures are single runs. The seeds keep 0 to 23 KB of real ballast alive.
margin: [50% of effect, 5%]
claims:
  - name: gain
    text: The geomean of the peak when growth stops at the threshold.
    ratio: >
      workload_geomean(mean(peak_dlmalloc_bytes[stopping]) / mean(peak_dlmalloc_bytes[doubling]))
    condition: at most -10%
  - name: reuse-worst-peak
    text: The largest rise of the mean peak from keeping the from-space.
    ratio: workload_max(mean(peak_dlmalloc_bytes[reuse]) / mean(peak_dlmalloc_bytes[doubling]))
    condition: at least +10%
  - name: peak-overall
    text: >
      Over the ten workloads, stopping growth at the threshold lowers the peak. The published geomean
      is -17%.
    ratio: workload_geomean(mean(peak_dlmalloc_bytes[stopping]) / mean(peak_dlmalloc_bytes[doubling]))
    published: -17.2%
    decisive: true
  - name: peak
    text: The peak when growth stops at the threshold.
    ratio: mean(peak_dlmalloc_bytes[stopping]) / mean(peak_dlmalloc_bytes[doubling])
    published:
      strbuild: 35.5/57.8
      higher-order: 38.8/49.4
      arrays: 29.3/30.6
      json: 14.3/21.1
      jsonh: 13.9/21.8
      forof: 10.4/11.3
      pi-like: 6.4/7.2
      props: 4.8/5.2
      strings: 15.3/15.3
      loop: 2.8/2.8
  - name: instructions
    text: Instructions stay within 1%.
    ratio: workload_geomean(geomean(instructions[stopping] / instructions[doubling]))
    published: -1% to +1%
    margin: 1%
  - name: reuse
    text: Keeping the from-space raises the peak.
    ratio: mean(peak_dlmalloc_bytes[reuse]) / mean(peak_dlmalloc_bytes[doubling])
    published: {strings: 19.2/15.3, arrays: 37.1/30.6, strbuild: 59.9/57.8}
discussion: >
  djs's Cheney collector was not rerun, and the profile describes a later djs. A single peak under
  dlmalloc depends on which hole a to-space happens to fit, so it need not agree with djs's one run.
  The loop workload never collects, so its peak follows from the initial capacity.
