# Run `gclab suite add npm` first.
format: 1
title: Does frontier beat minor on programs that it was not tuned on?
source: This project's own strategy, frontier, against djs's shipped collector.
question: >
  frontier aims at half of minor's collection cost and 0.8 of its peak, with no program more than 3%
  worse in instructions or 10% in peak. Does it meet these aims on npm packages that played no part
  in its design?
method: >
  Collection cost is the total instruction count above that of none, so it includes barriers and
  refills.
margin: 0
claims:
  - name: cost
    text: Collection costs at most half as much.
    ratio: >-
      workload_geomean(mean(instructions[frontier] - instructions[none])
      / mean(instructions[minor] - instructions[none]))
    hypothesis: at most 0.5
    decisive: true
  - name: peak
    text: The peak is at most 0.8 as high.
    ratio: workload_geomean(mean(peak_pages_bytes[frontier]) / mean(peak_pages_bytes[minor]))
    hypothesis: at most 0.8
    decisive: true
  - name: worst-instructions
    text: No program takes over 3% more instructions.
    ratio: workload_max(geomean(instructions[frontier] / instructions[minor]))
    hypothesis: at most +3%
  - name: worst-peak
    text: No program peaks over 10% higher.
    ratio: workload_max(mean(peak_pages_bytes[frontier]) / mean(peak_pages_bytes[minor]))
    hypothesis: at most +10%
  - name: each-cost
    text: The collection cost on each program.
    ratio: >-
      mean(instructions[frontier] - instructions[none])
      / mean(instructions[minor] - instructions[none])
  - name: each-peak
    text: The peak on each program.
    ratio: mean(peak_pages_bytes[frontier]) / mean(peak_pages_bytes[minor])
