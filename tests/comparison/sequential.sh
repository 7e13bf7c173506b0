#!/usr/bin/env bash
# The stopping rule of the sequential design, replayed by `gclab merge` on synthetic rows.
# shellcheck source=tests/report/lib.sh
source "$(dirname "$0")/../report/lib.sh"
disable_gnuplot

# write_plan WORKLOADS [MORE-FIELDS [MORE-ARMS]]: the arguments are JSON fragments.
write_plan() {
    echo "{\"format\":1,\"arms\":[{\"name\":\"base\"},{\"name\":\"arm\"}${3:-}],\"workloads\":[$1],
        \"seeds\":100,\"stages\":[30,60,100]${2:-}}" >in/plan.json
}

# add_rows WORKLOAD ARM COST PEAK [SEED-COUNT [FIRST-SEED]]
add_rows() {
    print_rows "$@" >>in/results.jsonl
}

# assert_seed_counts EXPECTED: the seed counts after merging, by workload and then arm.
assert_seed_counts() {
    assert_status 0 gclab merge in -o out
    assert_equal "the seed counts" "$1" "$(jq -c .series_seeds out/plan.json)"
    assert_equal "the row count" "$(jq add <<<"$1")" "$(wc -l <out/results.jsonl)"
}

create_fixtures() {
    mkdir in
    add_rows one base 1000 1000
}

test_only_open_verdicts_get_more_seeds() {
    add_rows one arm 500 1000
    add_rows one other 500 1000
    add_rows two base 1000 1000
    add_rows two arm 1010 1000
    add_rows two other 500 1000
    write_plan '"one","two"' "" ',{"name":"other"}'
    assert_seed_counts '[30,30,30,100,100,30]'
    assert_report 0 "(30 to 100 seeds)" out/results.jsonl
    assert_no_match "a finished design is not partial" "partial|left out" "$stdout_file"
    assert_report 0 "arm 100 instructions +1.00%" out/results.jsonl
    assert_no_match "the arms' extremes are taken over equal seed counts" "MiB [0-9] 100 " "$stdout_file"
    assert_contains "intervals are corrected for 2 arms, 3 metrics and 3 stages" \
        "corrected for 18 comparisons over the suite and 36" out/report.md
    assert_status 0 gclab report out/results.jsonl --metrics longest_pause_instructions --expect equivalent
    assert_status 0 gclab report out --against out --expect equivalent --everywhere
}

test_open_geomean_extends_every_workload() {
    add_rows one arm 1100 1000
    add_rows two base 1000 1000
    add_rows two arm 927 1000
    edit_rows 'if .gc == "arm" then .instructions *= [0.99, 1.01][.seed % 2] else . end' in/results.jsonl
    write_plan '"one","two"'
    assert_seed_counts '[100,100,100,100]'
}

test_rule_extends_until_it_is_decided() {
    add_rows one arm 500 1000
    write_plan '"one"' ',"rule":["p95 peak_pages_bytes < +5% everywhere"]'
    assert_seed_counts '[60,60]'
    assert_status 0 gclab report out/results.jsonl --expect accept
    write_plan '"one"' ',"rule":["p95 peak_pages_bytes < +5%","instructions < -60%"]'
    assert_seed_counts '[30,30]'
    write_plan '"one"' ',"rule":["max peak_pages_bytes < +5%"]'
    assert_seed_counts '[30,30]'
}

test_control_follows_the_baseline() {
    add_rows one arm 500 1000
    add_rows one control 1000 1000 100 2100
    write_plan '"one"' "" ',{"name":"control","seed_offset":2100}'
    assert_seed_counts '[30,30,30]'
    edit_rows 'if .gc == "control" then .instructions *= 1.05 else . end' in/results.jsonl
    assert_seed_counts '[100,100,100]'
}

test_each_heap_size_stops_separately() {
    add_rows one arm 1010 1000
    edit_rows '(.heap_factor = 1), (.heap_factor = 2 | if .gc == "arm" then .instructions *= 2 else . end),
        (.heap_factor = 3 | if .gc == "arm" then .status = "out-of-memory" else . end)' in/results.jsonl
    write_plan '"one"' ',"heap_factors":[1,2,3]'
    assert_seed_counts '[100,100,30,30,30,30]'
}

test_unfinished_stage_is_partial_and_keeps_its_rows() {
    add_rows one arm 1010 1000 45
    write_plan '"one"'
    assert_output_contains "15 runs are in none of the inputs" gclab merge in -o out
    assert_equal "the row count" 145 "$(wc -l <out/results.jsonl)"
    assert_report 0 "only 45 of 60 pairs have run" out/results.jsonl
}

test_invalid_design() {
    write_plan '"one"' ',"series_seeds":[30,101]'
    assert_rejected "'series_seeds' must list" gclab report in
    write_plan '"one"'
    sed -i 's/30,60/60,30/' in/plan.json
    assert_rejected "'stages' must list" gclab report in
}

run_tests "$@"
