format: 1
title: How well do instruction counts and the estimated cost predict time?
source: >
  A question left open by djs, which decides by instruction counts, and by Cynic, which decides by
  time.
question: >
  Instruction counts repeat exactly, but they omit page faults, cache misses and mispredicted
  branches. The estimated cost adds a price for each page fault. Does it rank strategies as time does?
answer: |
  On bundled workloads, instructions put {misordered-instructions} of the clearly different pairs of strategies in the wrong order, and the estimated cost {misordered}. As a prediction of a pair's time ratio, it errs by {median-error} in the median and {p90-error} at p90, against {median-error-instructions} and {p90-error-instructions}.
  On real programs it misorders {real/misordered} (instructions: {real/misordered-instructions}), and errs by {real/median-error} and {real/p90-error}.
method: >
  Each run is counted once and then timed without the counter, one run at a time, with the arms
  interleaved. Each measure is its minimum over the seeds. A pair of strategies is clearly different
  on a workload if their times differ by more than 5%; timing noise can put a pair on either side of
  that. The prices are the defaults, which were fitted on other workloads. Unlike every other figure
  in these records, time depends on the machine and on what else runs there.
claims:
  - name: misordered
    text: The fraction of clearly different pairs that the estimated cost orders wrongly.
    share: pairs_misordered(min(estimated_cost), min(seconds))
    condition: at most 5%
  - name: median-error
    text: The median error of the estimated cost's ratio.
    share: pairs_median_error(min(estimated_cost), min(seconds))
    condition: at most 7%
  - name: p90-error
    text: The p90 of that error.
    share: pairs_p90_error(min(estimated_cost), min(seconds))
    condition: at most 25%
  - name: misordered-instructions
    text: The fraction of clearly different pairs that instructions order wrongly.
    share: pairs_misordered(min(instructions), min(seconds))
  - name: median-error-instructions
    text: The median error of the ratio of instructions.
    share: pairs_median_error(min(instructions), min(seconds))
  - name: p90-error-instructions
    text: The p90 of that error.
    share: pairs_p90_error(min(instructions), min(seconds))
  - name: cheney-instructions
    text: Time for each instruction under cheney, which faults its to-space in at each collection, against minor.
    ratio: (min(seconds) / min(instructions))[cheney] / (min(seconds) / min(instructions))[minor]
  - name: cheney
    text: The same for each unit of estimated cost.
    ratio: (min(seconds) / min(estimated_cost))[cheney] / (min(seconds) / min(estimated_cost))[minor]
replications:
  - name: real
    title: real programs
    with:
      workloads:
        - "@npm/immutable,small"
        - "@npm/react,small"
        - "@jetstream/doxbee-promise,small"
        - "@jetstream/raytrace,small"
        - "@jetstream/earley-boyer,small"
    claims: [misordered-instructions, median-error-instructions, p90-error-instructions]
