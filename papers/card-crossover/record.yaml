format: 1
title: At what size of old region, and what rate of stores, do cards pay?
source: A question that djs (github.com/earendil-works/djs) left open in decision D2044.
question: >
  Cards save the walk of the old region at each minor collection, and cost a barrier at each store.
  djs advised looking again if the old region reached several megabytes.
answer: >
  Under djs's threshold, cards change the instructions of an allocation loop by {by-size/base image}
  with the base image and by {by-size/+8 MiB} with 8 MiB more of old region. They stop paying at
  {base-crossover} stores for each 1,000 allocations if the stores go to a few objects, and at
  {scattered-crossover} if they are scattered.
method: >
  A loop allocates two-field objects that die at once, and stores some into a sealed table. It does
  nothing else, so the percentages are larger than a real program's; the crossovers carry over better.
  Rates are stores for each 1,000 allocations. In the base series the stores go to 64 objects sealed
  with the base image, and in the scattered series to every object of a 1 MiB table. The size series
  has 10 stores to 64 objects. Nothing is published, so the claims are hypotheses.
margin: 1%
claims:
  - name: size-matters
    text: Cards gain more with 8 MiB of old region than with the base image, as djs expected.
    experiment: size
    ratio: >
      geomean(instructions[cards] / instructions[minor])[+8 MiB] /
      geomean(instructions[cards] / instructions[minor])[base image]
    hypothesis: at most -2%
    decisive: true
  - name: by-size
    text: Instructions with cards, by the size of the old region, under djs's threshold.
    experiment: size
    ratio: geomean(instructions[cards] / instructions[minor])
  - name: by-size-nursery
    text: Instructions with cards, by the size of the old region, with a fixed 1 MiB nursery.
    experiment: size
    ratio: geomean(instructions[cards-nursery] / instructions[minor-nursery])
  - name: by-rate
    text: Instructions with cards, by the rate of stores.
    experiment: rate
    ratio: geomean(instructions[cards] / instructions[minor])
  - name: base-crossover
    text: With the base image, cards still save instructions at one store for each ten allocations.
    experiment: rate
    value: crossover(size(stores), geomean(instructions[minor] / instructions[cards]))
    workloads:
      ["base,stores=0", "base,stores=100", "base,stores=300", "base,stores=1000", "base,stores=3000"]
    hypothesis: at least 100
    margin: 0
  - name: scattered-crossover
    text: The rate of scattered stores at which cards stop saving instructions.
    experiment: rate
    value: crossover(size(stores), geomean(instructions[minor] / instructions[cards]))
    workloads:
      - scattered,stores=0
      - scattered,stores=1
      - scattered,stores=3
      - scattered,stores=10
      - scattered,stores=100
      - scattered,stores=1000
discussion: >
  Under djs's threshold the gain levels off, because a larger old region also lengthens the interval
  between collections. With a fixed nursery the gain keeps growing.

  Scattered stores undo the gain at a very low rate. These strategies never promote, so a card stays
  dirty for as long as it holds a young reference, and soon every card is dirty.
