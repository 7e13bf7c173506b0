format: 1
title: Should the threshold leave more room when much survives?
source: djs (github.com/earendil-works/djs), decision D2056.
engine: djs
profile: djs
question: >
  Young survivors are traced again by every minor collection. Variant A adds their size to the
  headroom before the next collection, and variant B adds at most 256 KiB of it.
decision: djs rejected both, since a few percent of instructions cost up to 60% more memory.
rule: >
  djs calls a build worse if its mean peak is clearly above the baseline's on some workload (D2048).
  It gave no number; the smallest rise that it acted on was 10% (D2045), which is used here. A
  variant is rejected if it is worse by that rule.
method: >
  Peaks are under the page allocator, with the 512 KiB of stack and data that djs had by then. The
  seeds use djs's own padding, which keeps under 500 bytes alive from the sixth run on (see D2048),
  so their intervals are narrow.
rerun: >
  The djs rerun is this project's measurement of djs's own wasm module at commit e4257900, built
  with rustc 1.96 and run under Node.js 26 on djs's own scripts. Its costs are executed wasm
  operators, and its peaks are the final size of linear memory, to 0.1 MiB. The variants were
  rebuilt from their descriptions. Peaks are means of 24 runs on the JSON workloads and of 4 on the
  others; each cost is from one unperturbed run. The profile's settings were identified from the
  rerun's allocation and collection data, so gclab's agreement with it is not an independent test.
margin: [50% of effect, 1%]
claims:
  - name: a-worst-peak
    text: The largest rise of the mean peak under variant A.
    ratio: workload_max(mean(peak_pages_bytes[A]) / mean(peak_pages_bytes[minor]))
    condition: at least +10%
    rerun: 7.70/4.83
  - name: b-worst-peak
    text: The largest rise of the mean peak under variant B.
    ratio: workload_max(mean(peak_pages_bytes[B]) / mean(peak_pages_bytes[minor]))
    condition: at least +10%
    rerun: 13.10/10.30
  - name: b-instructions-overall
    text: Variant B saves 2 to 4% of instructions.
    ratio: workload_geomean(geomean(instructions[B] / instructions[minor]))
    workloads: [pi-like, json, jsonh, json-replacer, json-date]
    published: -3.7% to -2.3%
    decisive: true
    rerun: -3.91%
  - name: b-peak-overall
    text: On the same workloads, it raises the peak by 4 to 18%.
    ratio: workload_geomean(mean(peak_pages_bytes[B]) / mean(peak_pages_bytes[minor]))
    workloads: [pi-like, json, jsonh, json-replacer, json-date]
    published: 7.1/6.8 to 5.71/4.83
    decisive: true
  - name: a-instructions
    text: Instructions under variant A.
    ratio: geomean(instructions[A] / instructions[minor])
    published:
      pi-like: -1.9%
      json: -6.6%
      jsonh: -6.2%
      json-replacer: -4.5%
      json-indent: -2.3%
      higher-order: -1.5%
  - name: a-peak
    text: The peak under variant A.
    ratio: mean(peak_pages_bytes[A]) / mean(peak_pages_bytes[minor])
    published:
      pi-like: 3.30/2.81
      json: 7.4/6.8
      jsonh: 8.1/6.3
      json-replacer: 7.70/4.83
      json-indent: 7.70/5.83
      higher-order: 21.5/15.4
      arrays: 17.8/14.2
      strbuild: 22.1/19.4
    margin: [50% of effect, 5%]
    rerun: {json: 7.40/6.80, jsonh: 8.11/6.30, json-replacer: 7.70/4.83}
  - name: b-instructions
    text: Instructions under variant B.
    ratio: geomean(instructions[B] / instructions[minor])
    published: {pi-like: -2.3%, json: -3.7%, jsonh: -3.0%, json-replacer: -3.2%, json-date: -3.0%}
    rerun:
      pi-like: 7632/7795
      json: 753.2/785.7
      jsonh: 1618.6/1699.8
      json-replacer: 2662/2765
      json-date: 442.3/464.7
  - name: b-peak
    text: The peak under variant B.
    ratio: mean(peak_pages_bytes[B]) / mean(peak_pages_bytes[minor])
    published:
      pi-like: 3.30/2.81
      json: 7.1/6.8
      jsonh: 6.6/6.3
      json-replacer: 5.71/4.83
      json-indent: 6.30/5.83
      json-date: 5.20/4.80
      strbuild: 20.8/19.4
      strings: 13.09/11.25
      props: 2.60/2.43
    margin: [50% of effect, 5%]
    rerun:
      pi-like: 3.30/2.85
      json: 7.10/6.80
      jsonh: 6.60/6.30
      json-replacer: 5.71/4.83
      strbuild: 19.70/19.40
      strings: 13.10/10.30
  - name: triple-instructions
    text: Adding three times the survivors saves more than adding them once.
    ratio: workload_geomean(geomean(instructions[A3] / instructions[A]))
    published: at most -0.1%
    margin: 0
  - name: triple-peak
    text: Adding three times the survivors also costs more memory.
    ratio: workload_geomean(mean(peak_pages_bytes[A3]) / mean(peak_pages_bytes[A]))
    published: at least +0.1%
    margin: 0
  - name: collector-share
    text: The collector's fraction of the baseline's instructions.
    share: mean(instructions_gc / instructions)[minor]
    rerun:
      pi-like: 819.6/7795
      json: 178.3/785.7
      jsonh: 374.0/1699.8
      json-replacer: 482.2/2765
      json-date: 92.5/464.7
replications:
  - name: own-engine
    title: gclab's own engine
    claims: [a-instructions, a-peak, b-instructions, b-peak]
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
      arms:
        - minor
        - {name: A, gc: "minor,young-extra=1"}
        - {name: B, gc: "minor,young-extra=1,young-extra-max=256K"}
  - name: real-programs
    title: real programs
    text: >
      Four npm packages on gclab's own engine, with reduced inputs. They were chosen for how often
      they collect, before any arm was compared.
    claims: [a-instructions, a-peak, b-instructions, b-peak]
    with:
      profile: none
      perturbation: scaled
      first-seed: 0
      seeds: 20
      arms:
        - minor
        - {name: A, gc: "minor,young-extra=1"}
        - {name: B, gc: "minor,young-extra=1,young-extra-max=256K"}
      workloads:
        - {name: immutable, run: "@npm/immutable,small,rounds=3"}
        - {name: lodash, run: "@npm/lodash,small,rounds=8"}
        - {name: postcss, run: "@npm/postcss,small,rounds=6"}
        - {name: react, run: "@npm/react,small,rounds=6"}
discussion: >
  djs was right: the rerun repeats its peaks on the JSON workloads, and finds similar or larger
  savings. Our model misses the size of variant B's saving. A larger threshold can save only a part
  of what collection costs, and collection is about half as large a fraction of the run here as in
  the rerun, as the last table of figures shows.

  It also misses three of variant B's peaks. A single peak can rise or fall, because the threshold
  decides whether a collection falls just before or just after a large buffer dies, and djs's
  padding samples almost one size. The model's condition for variant B rests on one of those,
  strbuild's; the decision rests on the rerun.

  On real programs both variants are a worse trade than in djs: they save fewer instructions.
