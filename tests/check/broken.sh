#!/usr/bin/env bash
# `gclab check` detects each broken strategy, names its fault, and prints a command that replays it.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

extract_fault() {
    sed -n '/^FAIL/,/^  program:/p' "$1"
}

test_faults_are_detected_and_replayed() {
    for file in "$top_srcdir"/tests/check/broken/*.c; do
        name=$(basename "$file")
        expected=$(sed -n 's/^ \* expect: \(.*\) \*\/$/\1/p' "$file")
        options=()
        [[ $expected != hang ]] || options=(--time-limit 2)
        assert_status 1 gclab check --effort 10 "${options[@]}" --gc "$file"
        cp "$stdout_file" report
        assert_success "the report on $name names its fault" grep -q "^${expected:?}" report
        [[ $expected != hang ]] || continue
        assert_status 1 eval "$(sed -n 's/^  replay: //p' report)"
        assert_equal "the replay of $name reports the same fault" "$(extract_fault report)" \
            "$(extract_fault "$stdout_file")"
    done
}

test_fault_in_a_run() {
    assert_error 1 "replay: gclab run" \
        gclab run --gc "$top_srcdir/tests/check/broken/lost_cell.c" --verify --stress 9 --stats row.json splay,small
    assert_match "the row's error names the fault" '^lost cell' <(get_field error row.json)
}

run_tests "$@"
