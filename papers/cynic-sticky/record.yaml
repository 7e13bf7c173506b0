format: 1
title: Should minor collections keep old marks, and when should a major one run?
aliases: [cynic-trigger]
source: Cynic (github.com/chicoxyzzy/cynic), docs/handbook/gc.md and bench-results.md.
question: >
  Cynic's minor collections first traced everything and freed young cells only, and every eighth
  collection was major. It tried three changes: sticky marks, making every 32nd collection major, and
  a major collection whenever the old cells had doubled.
decision: It shipped all three.
rule: >
  Each change is worth having if it improves the program that it is aimed at by more than Cynic's
  noise of 5.5%.
method: >
  Cynic's times are compared with instructions, and its resident sets with our peaks. The marks are
  compared on one round of splay, as in its suite, and with a major collection every eighth time.
  Its churn program is not published, so ours is a ring buffer of 4,096 objects.
margin: [50% of effect, 2%]
claims:
  - name: sticky-gain
    text: Instructions with sticky marks.
    experiment: marks
    ratio: geomean(instructions[sticky] / instructions[flip])
    workloads: [splay]
    condition: at most -5.5%
  - name: count-gain
    text: Instructions with every 32nd collection major, and the growth trigger.
    experiment: trigger
    ratio: geomean(instructions[32nd or growth] / instructions[8th])
    workloads: [splay]
    condition: at most -5.5%
  - name: growth-gain
    text: The peak with the growth trigger.
    experiment: trigger
    ratio: mean(peak_pages_bytes[32nd or growth]) / mean(peak_pages_bytes[32nd])
    workloads: [ring-churn]
    condition: at most -5.5%
  - name: sticky
    text: Sticky marks make programs that allocate much faster.
    experiment: marks
    ratio: geomean(instructions[sticky] / instructions[flip])
    published: {splay: 0.289, object-alloc: 0.88, promise-chain: 0.67 to 0.72}
    decisive: true
  - name: count
    text: Making every 32nd collection major, together with the growth trigger, halves splay's cost.
    experiment: trigger
    ratio: geomean(instructions[32nd or growth] / instructions[8th])
    published: {splay: 0.36/0.77}
    decisive: true
  - name: growth
    text: The growth trigger bounds the memory of a program whose old cells die.
    experiment: trigger
    ratio: mean(peak_pages_bytes[32nd or growth]) / mean(peak_pages_bytes[32nd])
    published: {ring-churn: 32/115}
    decisive: true
discussion: >
  Sticky marks and the growth trigger gain about as much as in Cynic, and more on object-alloc. Less
  frequent major collections gain less.
