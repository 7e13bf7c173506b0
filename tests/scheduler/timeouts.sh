#!/usr/bin/env bash
# The runs that are skipped after a timeout, and resuming them.
# shellcheck source=tests/scheduler/lib.sh
source "$(dirname "$0")/lib.sh"
disable_gnuplot

create_fixtures() {
    copy_runner_fixtures
    echo 'print(1)' >tiny.js
    echo 'while (globalThis.hangs) {}' >conditional.js
    echo 'globalThis.hangs = true' >hangs.js
}

# Prints each arm's statuses by seed, as in "minor: timeout skipped; cheney: ok ok".
get_statuses() {
    jq -sr 'reduce .[] as $row ({}; .[$row.arm] += " " + $row.status) |
        to_entries | map("\(.key):\(.value)") | join("; ")' out/results.jsonl
}

# simulate_timeout FILE: keeps only the first row, as a timeout at the default limit. FILE has a
# run that finishes at once, so it can be resumed with a higher limit.
simulate_timeout() {
    edit_rows 'select(input_line_number == 1) | .status = "timeout" | .time_limit = 60' "$1"
}

test_endless_script_is_started_once() {
    assert_error 1 "the calibration run of 'endless.js' exceeded the time limit of 0.2 s" \
        gclab compare --gc minor --gc cheney --runs 30 --time-limit 0.2 -o out endless.js
    assert_equal "the calibration run" timeout "$(get_field status out/probes.jsonl)"
    assert_equal "the experiment's runs" "60 skipped;" "$(count_values status out)"
    assert_contains "the report gives the reason" "exceeded the time limit of 0.2 s" out/report.md
    assert_status 1 gclab report out
}

test_two_arms_time_out_without_calibration() {
    assert_error 1 "under both 'minor' and 'cheney'" gclab compare --gc minor --gc cheney --gc compact \
        --perturb wide --runs 2 -j 1 --time-limit 0.2 -o out endless.js
    assert_equal "the statuses" "minor: timeout skipped; cheney: timeout skipped; compact: skipped skipped" \
        "$(get_statuses)"
}

test_slow_baseline_does_not_affect_other_arms() {
    printf '%s\n' 'arms: [{name: slow, gc: minor, prelude: hangs.js}, minor]' 'seeds: 3' \
        'workloads: conditional.js' 'perturbation: wide' >experiment.yaml
    assert_error 1 "exceeded the time limit of 2 s under 'slow'" \
        gclab experiment experiment.yaml -j 1 --time-limit 2 -o out
    assert_equal "the statuses" "slow: timeout skipped skipped; minor: ok ok ok" "$(get_statuses)"
}

test_two_slow_arms_do_not_affect_a_workload_that_terminates() {
    local command=(gclab compare --gc minor --gc cheney --gc compact --runs 2 -o out tiny.js)
    assert_status 0 "${command[@]}"
    edit_rows 'select(.seed == 0 and .arm != "compact") | .status = "timeout" | .time_limit = 60' \
        out/results.jsonl
    assert_status 1 "${command[@]}"
    assert_equal "the statuses" "minor: timeout skipped; cheney: timeout skipped; compact: ok ok" \
        "$(get_statuses)"
}

test_resume_with_a_higher_limit() {
    local command=(gclab compare --gc minor --runs 3 -o out tiny.js conditional.js)
    assert_status 0 "${command[@]}"
    cp -r out expected
    simulate_timeout out/results.jsonl
    assert_status 1 "${command[@]}"
    assert_equal "only one workload is skipped" "minor: timeout skipped skipped ok ok ok" "$(get_statuses)"
    assert_error 1 "reused 6 of the 6" "${command[@]}"
    assert_success "the same limit supersedes no row" test ! -e out/superseded.jsonl
    assert_status 0 "${command[@]}" --time-limit 61
    assert_same_rows "a higher limit" expected out
}

test_resume_after_a_calibration_timeout() {
    local command=(gclab compare --gc minor --runs 2 -o out tiny.js conditional.js)
    assert_status 0 "${command[@]}" -j 1
    mv out expected
    cp -r expected out
    : >out/results.jsonl
    simulate_timeout out/probes.jsonl
    assert_status 1 "${command[@]}"
    assert_equal "only one workload is skipped" "minor: skipped skipped ok ok" "$(get_statuses)"
    assert_status 0 "${command[@]}" --time-limit 61
    assert_same_rows "a higher limit" expected out
}

test_timeout_in_a_sweep_affects_one_heap_size() {
    printf '%s\n' 'arms: minor' 'workloads: {run: tiny.js, minheap: 2M}' 'seeds: 2' \
        'heap-factors: [1, 2]' >experiment.yaml
    assert_status 0 gclab experiment experiment.yaml -o out
    simulate_timeout out/results.jsonl
    assert_status 1 gclab experiment experiment.yaml -o out
    assert_equal "the statuses" "minor: timeout skipped ok ok" "$(get_statuses)"
}

test_minheap_of_an_endless_script() {
    assert_error 1 "exceeded the time limit" gclab minheap --time-limit 0.2 -o out endless.js
    assert_json "one run was started" 'map(select(.status != "skipped")) | length == 1' out/probes.jsonl
}

run_tests "$@"
