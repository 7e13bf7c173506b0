format: 1
title: Should a new or restored arena have room beyond its threshold?
source: djs (github.com/earendil-works/djs), decision D1990.
engine: djs
profile: djs
question: >
  A program allocates slightly past the threshold before it reaches a safepoint. An arena of exactly
  the threshold's size must then be reallocated, which leaves a hole, and the to-space adds to the
  peak as well. Slack, or extra capacity of 64 KiB or a sixteenth of the threshold, prevents the
  reallocation.
decision: djs adopted slack at creation and restore, but not after every collection.
rule: >
  Slack at the start is worth having if it clearly lowers the peak of a cold start. The 10% on which
  djs acted in D2045 is used here.
method: >
  The collector is Cheney's and peaks are under dlmalloc, as in djs at the time. djs's figures are
  from one or two runs, and its gain on warm starts includes an unrelated change. The seeds keep 0
  to 23 KB of real ballast alive.
margin: [50% of effect, 5%]
claims:
  - name: gain
    text: The peak with slack at the start.
    ratio: mean(peak_dlmalloc_bytes[at-start]) / mean(peak_dlmalloc_bytes[never])
    workloads: [cold-return]
    condition: at most -10%
  - name: cold-start
    text: Slack at the start lowers the peak of a sandbox that runs its prelude.
    ratio: mean(peak_dlmalloc_bytes[at-start]) / mean(peak_dlmalloc_bytes[never])
    published: {cold-return: 2.81/3.81}
    decisive: true
  - name: at-start
    text: Slack at the start changes the other peaks little.
    ratio: mean(peak_dlmalloc_bytes[at-start]) / mean(peak_dlmalloc_bytes[never])
    published:
      {warm-return: 2.06/2.13, warm-tools: 2.06/2.13, cold-tools: 4.00/3.81, new-sandbox: 1.75/1.69}
  - name: always
    text: Slack after every collection gives no further gain.
    ratio: mean(peak_dlmalloc_bytes[always]) / mean(peak_dlmalloc_bytes[at-start])
    published:
      warm-return: 2.06/2.06
      warm-tools: 2.06/2.06
      cold-return: 2.81/2.81
      cold-tools: 4.06/4.00
      new-sandbox: 1.75/1.75
replications:
  - name: own-engine
    title: gclab's own engine
    claims: [at-start]
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
discussion: >
  This is a limit of our model, and not evidence against djs. The profile describes a later djs,
  with another collector, and no Cheney run or sandbox went into it. Each of these peaks depends on
  whether one to-space fits one hole.

  Slack at the start does lower some sandbox peaks by a fifth or more in the model, though not the
  one that djs reported, and it lowers that one on gclab's own engine. Slack after every collection
  gains little anywhere and can cost much, which agrees with djs's rejection of it.
