format: 1
title: Would a card table and write barrier beat walking the old region?
source: djs (github.com/earendil-works/djs), decision D2044.
engine: djs
profile: djs
question: >
  A minor collection finds references from old cells to young ones by reading the whole old region.
  A write barrier that dirties one card for each 512 bytes would let it read dirty cards only.
decision: >
  djs did not build it. It estimated that the walk, which bounds what cards could save, was about 2%
  of a run, and about 1% once slot plans (D2055) had made the walk faster.
rule: >
  Cards are not worth a barrier if they save at most 2.5% of a run on every workload, the largest
  gain that djs declined. The baseline is the walk by slot plans, which djs ships.
answer: >
  Cards change the instructions by {net} in gclab's model of djs. djs's bound for its earlier,
  generic walk was too low in djs itself: the rerun puts that walk at 3.3% and 4.8% of the
  operators, not at most 2.5% and 2% of the time.

  On real programs cards change them by {real-programs/net}.
method: >
  djs estimated the walk's fraction of time; this record measures its fraction of instructions. djs
  never built the card table, so only gclab can measure its net effect. The barrier-only arm has the
  barrier but still walks. The seeds use djs's own padding, which keeps under 500 bytes alive from
  the sixth run on (see D2048), so their intervals are narrow.
rerun: >
  The djs rerun is this project's measurement of djs's own wasm module at commit 72b2d705, built
  with rustc 1.96 and run under Node.js 26 on djs's own scripts. Its costs are executed wasm
  operators, and its peaks are the final size of linear memory, to 0.1 MiB. Each cost is from one
  unperturbed run. The profile's settings were identified from the rerun's allocation and collection
  data, so gclab's agreement with it is not an independent test.
margin: [50% of effect, 1%]
claims:
  - name: best-gain
    text: The best result of cards on any workload, against the walk by slot plans.
    ratio: workload_min(geomean(instructions[cards] / instructions[minor]))
    condition: at least -2.5%
  - name: walk-share
    text: The generic walk, which bounds the gain, is a small fraction of the run.
    share: mean(instructions_walk / instructions)[generic-walk]
    published: {props: at most 2.5%, pi-like: at most 2%}
    decisive: true
    rerun: {props: 3.28%, pi-like: 4.82%}
  - name: gain
    text: With slot plans, cards would save about 1% of instructions at best.
    ratio: geomean(instructions[cards] / instructions[minor])
    published: {props: at least -1%, pi-like: at least -1%}
    decisive: true
  - name: walk-share-of-collector
    text: The generic walk's fraction of the collector's instructions.
    share: mean(instructions_walk / instructions_gc)[generic-walk]
    published: {props: 6/10, pi-like: 6.5/18}
    margin: 25% of effect
    rerun: {props: 62%, pi-like: 42%}
  - name: net
    text: Instructions with cards, against the walk by slot plans. djs has no figure.
    ratio: geomean(instructions[cards] / instructions[minor])
  - name: barrier
    text: Instructions with the barrier alone. djs has no figure.
    ratio: geomean(instructions[barrier-only] / instructions[minor])
  - name: plan-walk-share
    text: >
      The fraction of the run that the walk by slot plans takes, which bounds the gain from cards.
    share: mean(instructions_walk / instructions)[minor]
replications:
  - name: own-engine
    title: gclab's own engine
    claims: [net, plan-walk-share]
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
      arms: [minor, cards]
  - name: real-programs
    title: real programs
    text: >
      Four npm packages on gclab's own engine, with reduced inputs. They were chosen for how often
      they collect, before any arm was compared.
    claims: [net, plan-walk-share]
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
      arms: [minor, cards]
      workloads:
        - {name: immutable, run: "@npm/immutable,small,rounds=3"}
        - {name: lodash, run: "@npm/lodash,small,rounds=8"}
        - {name: postcss, run: "@npm/postcss,small,rounds=6"}
        - {name: react, run: "@npm/react,small,rounds=6"}
discussion: >
  The walk by slot plans leaves little for cards to save, and the barrier runs at every store, so
  cards cost more where a program stores often. On real programs the walk is a still smaller
  fraction of the run, since they collect less often, and the barrier costs more than the walk.

  Our model misses the generic walk's fraction of the collector: it is higher here than in the
  rerun. That does not affect the rule, whose baseline has slot plans.

  The record card-crossover finds the break-even point, and copying-nursery asks whether a
  generational copying collector changes the answer.
