#!/usr/bin/env bash
# The heap size of a sweep's BMU plot, and the labels that say what a ratio is relative to.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
disable_gnuplot

# write_rows WORKLOADS HEAP-FACTORS FILTER: writes rows.jsonl for the arms `base` and `other`. The
# first two arguments are JSON arrays, and the jq FILTER edits each row.
write_rows() {
    jq -nc "{workload: ${1}[], heap_factor: ${2}[], gc: (\"base\", \"other\"), seed: range(3)} |
        . + {format: 1, status: \"ok\", instructions: (9000 + .seed), instructions_gc: 2000,
            peak_pages_bytes: 65536, longest_pause_instructions: 1500, bmu: \"0 0.1 0.5\"} | $3" >rows.jsonl
}

# draw_plots PLOT...: writes the scripts. The status is 1 because gnuplot is disabled.
draw_plots() {
    assert_status 1 gclab plot rows.jsonl "$@" -o out
}

test_bmu_uses_the_largest_heap_at_which_every_arm_collects() {
    write_rows '["w"]' '[1, 2, 3, 4, 5]' 'if .gc == "other" and (.heap_factor == 5 or
        .heap_factor == 4 and .seed == 0) then .longest_pause_instructions = null else . end'
    draw_plots bmu
    assert_contains "the title" "w at 3x heap" out/plots/bmu-w.gp
}

test_bmu_names_an_arm_that_never_collects() {
    write_rows '["w"]' '[1, 2, 3]' \
        'if .gc == "other" or .heap_factor == 3 then .longest_pause_instructions = null else . end'
    draw_plots bmu
    assert_contains "the title" "w at 2x heap" out/plots/bmu-w.gp
    assert_contains "the key" "other (no pauses)" out/plots/bmu-w.gp
}

test_only_a_partial_geomean_has_a_workload_count() {
    write_rows '["a", "b", "c"]' '[1, 2]' \
        'if .workload == "c" and .heap_factor == 2 then .instructions_gc = 0 else . end'
    draw_plots ratios
    assert_equal "the annotations and their row indexes" "(geomean of 2)' at graph 1, first 1" \
        "$(grep -o "(geomean of.*first [0-9]*" out/plots/ratios.gp)"
}

test_axes_name_the_reference() {
    write_rows '["w"]' '[1, 2]' .
    draw_plots ratios pareto sweeps
    assert_contains "the ratio axis" "'ratio to base at the same heap size'" out/plots/ratios.gp
    assert_contains "the Pareto plot's x axis" "xlabel 'peak memory, relative to base at 2x heap'" \
        out/plots/pareto.gp
    assert_contains "the sweep's y axis" "ylabel 'instructions, relative to base at 2x heap'" \
        out/plots/sweep.gp
}

run_tests "$@"
