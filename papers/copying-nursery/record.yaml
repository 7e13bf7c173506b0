format: 1
title: Does a copying nursery change the answers to D2044 and D2046 on real programs?
source: This project's own question, about djs's decisions D2044 and D2046.
question: >
  djs tested cards and aging one at a time, on a collector that slides all young survivors at each
  collection. Most generational collectors use both, with a copying nursery: the barrier makes a
  minor collection's cost independent of the old generation, and promotion keeps survivors from
  being traced again. Do the two pay in that design?
rule: >
  The answers change if genimmix, with cards and promotion after two survivals, passes both of djs's
  rules against minor: it saves more than 2.5% of some program's instructions (D2044), and raises no
  mean peak by 10% (D2046).
answer: >
  Against minor, a copying nursery with cards and aging changes the instructions by {instructions}
  and the peak by {peak}. Within that nursery, aging changes them by {aging-instructions} and
  {aging-peak}.
method: >
  The programs are four npm packages on gclab's own engine, with reduced inputs. They were chosen
  for how often they collect, before any arm was compared. Peaks are under the page allocator. Every
  option that an arm does not name has its default, so the nursery is at most 4 MiB except in the
  arm small.
claims:
  - name: best-gain
    text: The best change of instructions on any program.
    ratio: workload_min(geomean(instructions[aging] / instructions[minor]))
    condition: at most -2.5%
  - name: worst-peak
    text: The largest change of the mean peak on any program.
    ratio: workload_max(mean(peak_pages_bytes[aging]) / mean(peak_pages_bytes[minor]))
    condition: at most +10%
  - name: instructions
    text: Instructions with the nursery, cards and aging, against minor.
    ratio: geomean(instructions[aging] / instructions[minor])
  - name: peak
    text: The peak with the nursery, cards and aging, against minor.
    ratio: mean(peak_pages_bytes[aging]) / mean(peak_pages_bytes[minor])
  - name: collector-share
    text: The collector's fraction of minor's instructions, which bounds any gain.
    share: mean(instructions_gc / instructions)[minor]
  - name: mutator
    text: The mutator's instructions with the nursery, which include the barrier's, against minor.
    ratio: geomean(instructions_mutator[aging] / instructions_mutator[minor])
  - name: aging-instructions
    text: Instructions with promotion after two survivals, against promotion after one.
    ratio: geomean(instructions[aging] / instructions[eager])
  - name: aging-peak
    text: The peak with promotion after two survivals, against promotion after one.
    ratio: mean(peak_pages_bytes[aging]) / mean(peak_pages_bytes[eager])
  - name: small-instructions
    text: Instructions with a nursery of at most 1 MiB, against minor.
    ratio: geomean(instructions[small] / instructions[minor])
  - name: small-peak
    text: The peak with a nursery of at most 1 MiB, against minor.
    ratio: mean(peak_pages_bytes[small]) / mean(peak_pages_bytes[minor])
  - name: gencopy-instructions
    text: Instructions with a copying old generation, against minor.
    ratio: geomean(instructions[gencopy] / instructions[minor])
  - name: gencopy-peak
    text: The peak with a copying old generation, against minor.
    ratio: mean(peak_pages_bytes[gencopy]) / mean(peak_pages_bytes[minor])
discussion: >
  The collector is only a few percent of these programs' instructions under minor, so there is
  little to save, and the mutator's extra work, which includes the barrier, takes 1 to 2%. Aging
  within the nursery copies survivors once more, and saves no instructions. The nursery and its copy
  reserve raise the peak; a smaller nursery gives back part of that, for more instructions.

  This holds for heaps of a few megabytes that are collected about ten times, and for instruction
  counts, which omit a nursery's better cache locality. A larger live heap, or a tighter one, gives
  a generational collector more to save.
