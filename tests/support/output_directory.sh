#!/usr/bin/env bash
# No command writes into a directory that contains unrelated files.
# shellcheck source=tests/scheduler/lib.sh
source "$(dirname "$0")/../scheduler/lib.sh"
disable_gnuplot
job=(compare --gc minor --runs 1 churn.js)

create_fixtures() {
    copy_runner_fixtures
    assert_output_contains churn.js gclab "${job[@]}" -o rows
}

test_unrelated_directory() {
    mkdir mine
    echo original >mine/report.md
    for command in "${job[*]}" "experiment format-1.yaml" "minheap churn.js" "merge rows" \
        "reproduce D2042 --quick" "explain churn.js" "report rows" "plot rows"; do
        read -ra argv <<<"$command"
        assert_rejected "unexpected file 'report.md'" gclab "${argv[@]}" -o mine
        assert_equal "$command leaves the directory unchanged" "report.md original" "$(ls -A mine) $(<mine/report.md)"
        assert_rejected churn.js gclab "${argv[@]}" -o churn.js
    done
}

test_rows_are_not_overwritten() {
    cp rows/results.jsonl before
    assert_rejected "an experiment's rows" gclab run --stats rows/results.jsonl churn.js
    : >empty.jsonl
    assert_rejected "no result rows" gclab merge empty.jsonl -o rows
    assert_success "results.jsonl is unchanged" cmp before rows/results.jsonl
}

test_copied_directory() {
    mkdir copy
    cp -r rows/* copy
    assert_output_contains "reused 1 of the 1" gclab "${job[@]}" -o copy
}

run_tests "$@"
