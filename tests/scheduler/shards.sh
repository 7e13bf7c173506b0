#!/usr/bin/env bash
# Merged shards equal a local run, and merging rejects inconsistent inputs.
# shellcheck source=tests/scheduler/lib.sh
source "$(dirname "$0")/lib.sh"
disable_gnuplot
job=(compare --gc minor --gc cheney --control --runs 4 churn.js "props,small")

create_fixtures() {
    copy_runner_fixtures
    assert_output_contains churn.js gclab "${job[@]}" -o local
    for index in 1 2 3; do
        assert_output_contains "Shard $index/3" gclab "${job[@]}" --shard $index/3 -o "shard$index"
    done
}

test_partition() {
    for index in 1 2 3; do
        assert_json "shard $index has the same row count for each arm" \
            'group_by(.arm) | map(length) | unique | length == 1' "shard$index/results.jsonl"
    done
    assert_equal "the shards' total row count" 24 "$(cat shard?/results.jsonl | wc -l)"
    assert_rejected "K from 1 to N" gclab "${job[@]}" --shard 0/3 -o never
}

test_merge() {
    assert_output_contains churn.js gclab merge shard3 shard1 shard2/results.jsonl -o merged
    assert_same_rows "merging shards" local merged
    assert_output_contains churn.js gclab merge merged local shard1 -o merged
    assert_same_rows "merging duplicates with different times" local merged
    assert_output_contains "reused 24 of the 24" gclab "${job[@]}" -o merged
}

test_windows_encoding() {
    cp -r local windows
    sed -i -e '1s/^/\xef\xbb\xbf/' -e 's/$/\r\n/' windows/{results.jsonl,plan.json}
    assert_output_contains churn.js gclab merge windows -o cleaned
    assert_success "a byte-order mark, CRLF and blank lines change no row" cmp {local,cleaned}/results.jsonl
    assert_output_contains "reused 24 of the 24" gclab "${job[@]}" -o windows
}

test_shards_in_one_directory() {
    for index in 2 1; do
        assert_output_contains "Shard $index/2" gclab "${job[@]}" --shard $index/2 -o both
    done
    assert_same_rows "running shards sequentially in one directory" local both
}

test_missing_shard() {
    assert_error 1 "6 runs are in none of the inputs" gclab merge shard1 shard2 -o partial
}

test_result_replaces_timeout() {
    edit_rows '.status = "timeout"' shard1/results.jsonl
    assert_output_contains churn.js gclab merge shard1 local -o retried
    assert_same_rows "merging timeouts with successful retries" local retried
}

test_different_plans() {
    edit_rows '.title = "Another"' shard1/plan.json
    assert_rejected "they differ in 'title'" gclab merge local shard1 -o conflict
    assert_output_contains churn.js gclab "${job[@]}" --runs 1 -o other
    assert_rejected "different experiments" gclab merge local other -o conflict
    assert_success "a rejected merge writes no rows" test ! -e conflict/results.jsonl
}

test_sweep_and_other_rows_without_a_plan() {
    cp local/results.jsonl unswept.jsonl
    jq -c '.heap_factor = 2' unswept.jsonl >swept.jsonl
    assert_rejected "unswept.jsonl has a run without a heap_factor" gclab merge {swept,unswept}.jsonl -o mixed
}

test_conflicting_results() {
    edit_rows 'if input_line_number == 1 then .instructions += 1 else . end' shard1/results.jsonl
    assert_error 1 "two different results" gclab merge local shard1 -o conflict
    assert_success "a failed merge writes no rows" test ! -e conflict/results.jsonl
}

run_tests "$@"
