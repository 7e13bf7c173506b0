#!/usr/bin/env bash
# gclab tune: what it searches, what it holds out, its limit on runs, and resuming.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

create_fixtures() {
    for size in 1 2 3; do
        echo "const kept = []; for (let i = 0; i < 6000; i++) kept[i % ${size}00] = [i, {i}];" >"$size.js"
    done
}

# A larger min-growth gives fewer collections and a higher peak.
tune() {
    disable_gnuplot
    gclab tune --gc compact,growth=1,round=16K --vary min-growth=16K,32K,64K,128K,256K,512K --runs 2 \
        -o out "$@" 1.js 2.js 3.js
}

test_best_candidate_that_meets_the_rule() {
    assert_output_contains "'peak_bytes < 1G' holds" tune --rule 'peak_bytes < -10%' --rule 'peak_bytes < 1G'
    assert_json "each value is tried once, and some fail the rule" \
        'length == 6 and (map(.gc) | unique | length) == 6 and any(.meets_rule | not)' out/candidates.jsonl
    assert_equal "the winner is the cheapest candidate that meets the rule" \
        "$(jq -rs 'map(select(.meets_rule)) | min_by(.instructions).gc' out/candidates.jsonl)" \
        "$(jq -r '.arms[1:][].name' out/plan.json)"
}

test_held_out_runs_share_nothing_with_the_search() {
    tune >/dev/null
    jq -c 'select(.arm != "calibration")' out/probes.jsonl >search.jsonl
    for field in workload seed; do
        assert_empty "no $field is in both" \
            "$(comm -12 <(jq ".$field" search.jsonl | sort -u) <(jq ".$field" out/results.jsonl | sort -u))"
    done
    assert_json "without a rule, several points of the front are reported" '.[0].arms | length > 2' out/plan.json
}

test_max_runs_and_resuming() {
    assert_rejected "--max-runs must be at least 37" tune --metrics instructions --max-runs 36
    tune --metrics instructions --max-runs 47 >/dev/null
    assert_compare "the runs stay within the limit" "$(cat out/{probes,results}.jsonl | wc -l)" -le 47
    cp out/probes.jsonl before.jsonl
    cp out/candidates.jsonl first-candidates.jsonl
    tune --metrics instructions --max-runs 47 >/dev/null
    assert_success "the same command makes no run" cmp before.jsonl out/probes.jsonl
    tune --metrics instructions >/dev/null
    assert_equal "a larger limit continues the same search" "$(cat first-candidates.jsonl)" \
        "$(sed -n 1,3p out/candidates.jsonl)"
    assert_json "and repeats no run" '(map(.run_id) | unique | length) == length' out/probes.jsonl
}

test_options_without_effect_are_left_out() {
    disable_gnuplot
    gclab tune --gc compact --vary sizing --vary sqrt-scale=64,512 --vary growth=1.5,3 --runs 1 -o out 1.js >stdout
    assert_json "each sizing rule is tried with its own option alone" \
        'length == 4 and all(.gc | test("growth") != test("sqrt-scale"))' out/candidates.jsonl
}

test_errors() {
    assert_error 1 "none of the 6 candidates meets the rule" tune --rule 'peak_bytes < 1K'
    assert_rejected "did you mean 'growth'" gclab tune --gc minor --vary grwoth -n 1.js
    assert_rejected "option 'growth' must be" gclab tune --gc minor --vary growth=2,fast -n 1.js
    assert_rejected "would be ignored" gclab tune --gc minor --vary sqrt-scale -n 1.js
    assert_rejected "under a heap budget" gclab tune --gc minor --heap 4M --vary growth -n 1.js
    assert_rejected "cannot read the condition" gclab tune --gc minor --rule 'instructions < 2' -n 1.js
    assert_output_contains "only seeds are held out" gclab tune --gc minor -n json,rounds=1 json,rounds=2
}

run_tests "$@"
