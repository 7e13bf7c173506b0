#!/usr/bin/env bash
# Resuming an experiment loses no row and reuses no stale row.
# shellcheck source=tests/scheduler/lib.sh
source "$(dirname "$0")/lib.sh"
disable_gnuplot
job=(compare --gc minor --gc cheney --runs 4 churn.js)

create_fixtures() {
    copy_runner_fixtures
    assert_output_contains churn.js gclab "${job[@]}" -o complete
    cp complete/results.jsonl original.jsonl
}

test_complete_experiment() {
    assert_equal "each run has a row" "8 ok;" "$(count_values status complete)"
    assert_json "no peak or time is null" \
        'all(.[] | to_entries[] | select(.key | startswith("peak_") or . == "seconds"); .value != null)' original.jsonl
    assert_output_contains "reused 8 of the 8 runs" gclab "${job[@]}" -o complete
    assert_success "repeating a complete experiment changes no row" cmp original.jsonl complete/results.jsonl
}

# Simulates a writer that was killed in the middle of a line.
test_truncated_results() {
    for size in 0 1 700 5000 $(($(wc -c <original.jsonl) - 1)); do
        cp -r complete "truncated-$size"
        truncate -s "$size" "truncated-$size/results.jsonl"
        assert_output_contains churn.js gclab "${job[@]}" -o "truncated-$size"
        assert_same_rows "resuming after $size bytes" complete "truncated-$size"
    done
}

has_two_rows() {
    [[ -f killed/results.jsonl ]] && (($(wc -l <killed/results.jsonl) >= 2))
}

test_killed_runner() {
    long_job=(compare --gc minor --gc cheney --runs 40 --timing off churn.js)
    "$GCLAB" "${long_job[@]}" -j 1 -o killed >/dev/null &
    runner_pid=$!
    wait_until has_two_rows
    kill -KILL $runner_pid
    wait $runner_pid 2>/dev/null || (($? == 128 + 9))
    assert_output_contains partial gclab report killed
    assert_output_contains reused gclab "${long_job[@]}" -o killed
    assert_output_contains churn.js gclab "${long_job[@]}" -o uninterrupted
    assert_same_rows "resuming after SIGKILL" uninterrupted killed
}

test_full_disk() {
    assert_error 1 "the same command resumes" run_with_file_limit 8 "${job[@]}" -o full
    assert_equal "a failed write leaves complete lines" "}" "$(tail -c 2 full/results.jsonl)"
    assert_output_contains reused gclab "${job[@]}" -o full
    assert_same_rows "resuming after a failed write" complete full
}

test_changed_plan() {
    assert_output_contains "reused 8 of the 12 runs" gclab "${job[@]}" --runs 6 -o complete
    assert_equal "more seeds keep the original rows" 8 "$(count_matches -Fxf original.jsonl complete/results.jsonl)"
    printf 'title: New\narms: [{name: a, gc: "minor,growth=2"}, cheney]\nworkloads: churn.js\nseeds: 6\n' >renamed.yaml
    assert_output_contains "reused 12 of the 12 runs" gclab experiment renamed.yaml -o complete
    assert_equal "reused rows have the new arm names" "6 a;6 cheney;" "$(count_values arm complete)"
    assert_output_contains "no longer asks for them" gclab "${job[@]}" -o complete
    assert_output_contains "changed from growth=2 to growth=3" gclab "${job[@]/#minor/minor,growth=3}" -o complete
    assert_equal "the count of rows with the new option" 4 "$(get_field gc complete/results.jsonl | count_matches growth=3)"
    assert_output_contains "cap_bytes changed" gclab "${job[@]/#minor/minor,growth=3}" --cap 1G -o complete
    assert_output_contains "reused 8 of the 8 runs" gclab "${job[@]}" -o complete
    assert_success "the original plan restores its superseded rows" cmp original.jsonl complete/results.jsonl
}

test_changed_build_and_workload() {
    edit_rows '.build = "older" | .run_id |= "older" + .' complete/results.jsonl
    assert_output_contains "not reusing 8 stored runs: the build changed from older" gclab "${job[@]}" -o complete
    echo '// edited' >>churn.js
    assert_output_contains "not reusing 8 stored runs: the workload 'churn.js' changed" gclab "${job[@]}" -o complete
}

test_moved_and_changed_plugin() {
    mkdir plugin
    cp --no-preserve=mode "$top_srcdir/strategies/none.c" plugin/mine.c
    printf 'arms: [minor, mine.c]\nworkloads: ../churn.js\nseeds: 2\n' >plugin/plugin.yaml
    assert_output_contains mine.c gclab experiment plugin/plugin.yaml -o out
    mv plugin moved
    assert_output_contains "reused 4 of the 4 runs" gclab experiment moved/plugin.yaml -o out
    echo '/* edited */' >>moved/mine.c
    assert_output_contains "not reusing 2 stored runs: the source of 'mine.c' changed" gclab experiment moved/plugin.yaml -o out
}

test_timing_added_later() {
    assert_output_contains churn.js gclab "${job[@]}" --timing off -o untimed
    assert_equal "seconds is null with --timing off" "8 null;" "$(count_values seconds untimed)"
    assert_output_contains churn.js gclab "${job[@]}" -o untimed
    assert_json "enabling timing adds seconds to every row" 'all(.seconds != null)' untimed/results.jsonl
    assert_same_rows "enabling timing later" complete untimed
}

run_tests "$@"
