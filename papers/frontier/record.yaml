format: 1
title: Can one collector beat minor on both cost and peak?
source: This project's own strategy, frontier, against djs's shipped collector.
question: >
  djs rejected promotion for its memory and a barrier for its cost. frontier promotes only what has
  proved stable, leaves survivors in place when it can reuse the holes between them, keeps its barrier
  on only while that is cheaper than a walk, and spends part of the saving on less headroom. The aim
  was half of minor's cost at 0.8 of its peak, with no workload more than 3% worse in instructions or
  10% in peak.
answer: >
  On the workloads that it was tuned on, frontier changes minor's collection cost by {cost} and its
  peak by {peak}.
method: >
  Cost is total instructions above those of none, so barriers and refills are in it. Each workload's
  ratio is floored at 0.1. frontier was tuned on these workloads at seeds 0 to 5, and on generated
  programs of varied growth and survival. It is run here on other seeds. The ablation takes away one
  ingredient at a time, on nine workloads at reduced sizes. The curves give every strategy the same
  fixed budgets, in which no sizing rule plays a part. cheney does not fit in the two tightest.
margin: 0
claims:
  - name: cost
    text: Collection costs at most half as much.
    ratio: >-
      workload_floored_geomean(mean(instructions[frontier] - instructions[none])
      / mean(instructions[minor] - instructions[none]), 0.1)
    hypothesis: at most 0.5
    decisive: true
  - name: peak
    text: The peak is at most 0.8 as high.
    ratio: >-
      workload_floored_geomean(mean(peak_pages_bytes[frontier]) / mean(peak_pages_bytes[minor]), 0.1)
    hypothesis: at most 0.8
    decisive: true
  - name: worst-instructions
    text: No workload takes over 3% more instructions.
    ratio: workload_max(geomean(instructions[frontier] / instructions[minor]))
    hypothesis: at most +3%
  - name: worst-peak
    text: No workload peaks over 10% higher.
    ratio: workload_max(mean(peak_pages_bytes[frontier]) / mean(peak_pages_bytes[minor]))
    hypothesis: at most +10%
  - name: each-cost
    text: The cost on each workload.
    ratio: >-
      mean(instructions[frontier] - instructions[none])
      / mean(instructions[minor] - instructions[none])
  - name: each-peak
    text: The peak on each workload.
    ratio: mean(peak_pages_bytes[frontier]) / mean(peak_pages_bytes[minor])
  - name: footprint
    text: The most that is held at once, before any allocator.
    ratio: workload_geomean(mean(peak_bytes[frontier]) / mean(peak_bytes[minor]))
  - name: dlmalloc
    text: The peak under dlmalloc, which cannot grow a block in place.
    ratio: workload_geomean(mean(peak_dlmalloc_bytes[frontier]) / mean(peak_dlmalloc_bytes[minor]))
  - name: no-promotion-cost
    text: Cost without promotion, against frontier.
    experiment: ablation
    ratio: >-
      workload_geomean(mean(instructions[no-promotion] - instructions[none])
      / mean(instructions - instructions[none]))
  - name: no-promotion-peak
    text: Peak without promotion, against frontier.
    experiment: ablation
    ratio: workload_geomean(mean(peak_pages_bytes[no-promotion]) / mean(peak_pages_bytes))
  - name: no-sweep-cost
    text: Cost when survivors always slide, against frontier.
    experiment: ablation
    ratio: >-
      workload_geomean(mean(instructions[no-sweep] - instructions[none])
      / mean(instructions - instructions[none]))
  - name: no-sweep-peak
    text: Peak when survivors always slide, against frontier.
    experiment: ablation
    ratio: workload_geomean(mean(peak_pages_bytes[no-sweep]) / mean(peak_pages_bytes))
  - name: no-barrier-cost
    text: Cost with a walk in place of the barrier, against frontier.
    experiment: ablation
    ratio: >-
      workload_geomean(mean(instructions[no-barrier] - instructions[none])
      / mean(instructions - instructions[none]))
  - name: no-barrier-peak
    text: Peak with a walk in place of the barrier, against frontier.
    experiment: ablation
    ratio: workload_geomean(mean(peak_pages_bytes[no-barrier]) / mean(peak_pages_bytes))
  - name: owned-barrier-cost
    text: Cost with the barrier always on, against frontier.
    experiment: ablation
    ratio: >-
      workload_geomean(mean(instructions[owned-barrier] - instructions[none])
      / mean(instructions - instructions[none]))
  - name: owned-barrier-peak
    text: Peak with the barrier always on, against frontier.
    experiment: ablation
    ratio: workload_geomean(mean(peak_pages_bytes[owned-barrier]) / mean(peak_pages_bytes))
  - name: no-work-headroom-cost
    text: Cost with minor's headroom, against frontier.
    experiment: ablation
    ratio: >-
      workload_geomean(mean(instructions[no-work-headroom] - instructions[none])
      / mean(instructions - instructions[none]))
  - name: no-work-headroom-peak
    text: Peak with minor's headroom, against frontier.
    experiment: ablation
    ratio: workload_geomean(mean(peak_pages_bytes[no-work-headroom]) / mean(peak_pages_bytes))
  - name: no-kept-room-cost
    text: Cost without reusing earlier capacity, against frontier.
    experiment: ablation
    ratio: >-
      workload_geomean(mean(instructions[no-kept-room] - instructions[none])
      / mean(instructions - instructions[none]))
  - name: no-kept-room-peak
    text: Peak without reusing earlier capacity, against frontier.
    experiment: ablation
    ratio: workload_geomean(mean(peak_pages_bytes[no-kept-room]) / mean(peak_pages_bytes))
  - name: djs-capacity-cost
    text: Cost with djs's rule for the arena's capacity, against frontier.
    experiment: ablation
    ratio: >-
      workload_geomean(mean(instructions[djs-capacity] - instructions[none])
      / mean(instructions - instructions[none]))
  - name: djs-capacity-peak
    text: Peak with djs's rule for the arena's capacity, against frontier.
    experiment: ablation
    ratio: workload_geomean(mean(peak_pages_bytes[djs-capacity]) / mean(peak_pages_bytes))
  - name: minor-with-capacity-cost
    text: Cost of minor with frontier's rule for capacity, against frontier.
    experiment: ablation
    ratio: >-
      workload_geomean(mean(instructions[minor-with-capacity] - instructions[none])
      / mean(instructions - instructions[none]))
  - name: minor-with-capacity-peak
    text: Peak of minor with frontier's rule for capacity, against frontier.
    experiment: ablation
    ratio: workload_geomean(mean(peak_pages_bytes[minor-with-capacity]) / mean(peak_pages_bytes))
  - name: best-at-1.25x
    text: Instructions over those of the best strategy, with 1.25 times the minheap.
    experiment: tight
    ratio: mean(instructions[frontier][1.25x]) / arm_min(mean(instructions[1.25x]))
  - name: best-at-1.5x
    text: Instructions over those of the best strategy, with 1.5 times the minheap.
    experiment: tight
    ratio: mean(instructions[frontier][1.5x]) / arm_min(mean(instructions[1.5x]))
  - name: best-at-2x
    text: Instructions over those of the best strategy, with 2 times the minheap.
    experiment: curves
    ratio: mean(instructions[frontier][2x]) / arm_min(mean(instructions[2x]))
  - name: best-at-3x
    text: Instructions over those of the best strategy, with 3 times the minheap.
    experiment: curves
    ratio: mean(instructions[frontier][3x]) / arm_min(mean(instructions[3x]))
  - name: best-at-5x
    text: Instructions over those of the best strategy, with 5 times the minheap.
    experiment: curves
    ratio: mean(instructions[frontier][5x]) / arm_min(mean(instructions[5x]))
discussion: >
  frontier was tuned on these workloads, so they overstate its gain. On eight npm packages that played
  no part in its design, it misses both aims by a wide margin; docs/performance.md has those figures.

  On these workloads it meets the aim for the peak and both bounds, and its cost is at the aim. Where
  data is stable or dies young, its cost is a fraction of minor's. Where garbage comes in large
  contiguous ranges, as a queue's does, it avoids the slide and the update. Where the heap only grows, it
  traces at the same points as minor and costs about the same. On strbuild it costs more. Much of the
  gain in peak comes from the small heaps of programs that retain nothing.

  The barrier saves the most cost, followed by promotion and the reuse of earlier capacity. The rules for
  headroom and capacity reduce the peak. Enabling the barrier adaptively gains nothing on the ablation's
  workloads, which all allocate much: it is for programs that store much and allocate little.

  Three alternative designs are worse. A nursery that promotes all its survivors saved 20% of
  the cost, with no gain in peak. Promotion with a tight limit while the heap grows did 50% more tracing
  than minor. Leaving up to a third of the headroom unused, instead of a quarter, put the peak of the
  records workload 10% above minor's.

  frontier is the cheapest strategy on gcbench at every heap size, and on all three workloads from three
  times the minheap, to within 0.1%. In tighter heaps another strategy is up to 10% cheaper on jsonh and
  splay, with wide intervals. The curves are in curves/plots of the output directory. They and the
  ablation have too few seeds for verdicts, and claim none.
