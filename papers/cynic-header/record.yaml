format: 1
title: Does splay's peak memory follow the size of an object?
source: Cynic (github.com/chicoxyzzy/cynic), docs/gc-immix-rearchitecture.md, stages A and B.
question: Cynic shrank its object from 408 bytes to 144 in steps, and measured splay after each.
decision: >
  Each step saved the bytes removed times the number of live objects, so Cynic continued to shrink the
  object.
rule: >
  Shrinking the object is the remedy if the peak falls by about the bytes removed times the number
  of live objects. At least three quarters of that is required here.
method: >
  A two-field object takes 32 bytes here, and is padded to each of Cynic's sizes. Arrays are not
  padded, so 512,000 objects change size where Cynic had 768,000. Splay runs one round, as in Cynic's
  suite, and memory is resident set size. Pools round a cell of more than 256 bytes up to the largest
  size at which as many cells fit in a 4 KiB block, which Cynic's pools did not.
margin: 25% of effect
claims:
  - name: peak-follows-size
    text: >
      The saving from 408 bytes to 144, divided by the bytes removed times the number of objects.
    value: (mean(peak_rss_bytes[408 bytes]) - mean(peak_rss_bytes[144 bytes])) / 264 / 512000
    condition: at least 0.75
  - name: first-step
    text: Peak memory when an object shrinks from 408 bytes to 296.
    ratio: mean(peak_rss_bytes[296 bytes]) / mean(peak_rss_bytes[408 bytes])
    published: 303/391
    decisive: true
  - name: second-step
    text: Peak memory when an object shrinks from 296 bytes to 200.
    ratio: mean(peak_rss_bytes[200 bytes]) / mean(peak_rss_bytes[296 bytes])
    published: 229.5/303
    decisive: true
  - name: last-step
    text: Peak memory when an object shrinks from 168 bytes to 144.
    ratio: mean(peak_rss_bytes[144 bytes]) / mean(peak_rss_bytes[168 bytes])
    published: 183664/201856
  - name: saving
    text: The saving from 408 bytes to 200, divided by the bytes removed times the number of objects.
    value: (mean(peak_rss_bytes[408 bytes]) - mean(peak_rss_bytes[200 bytes])) / 208 / 512000
    published: 161.5/159.7
    margin: 0.15
  - name: unpadded
    text: Peak memory with unpadded objects, against objects of 408 bytes.
    ratio: mean(peak_rss_bytes[32 bytes]) / mean(peak_rss_bytes[408 bytes])
discussion: >
  Peak memory falls with the header's size, by the number of live objects times the bytes removed.
