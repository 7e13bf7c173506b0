#!/usr/bin/env bash
# Input past a limit is rejected quickly, and a run that does not terminate is stopped.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
skip_with_sanitizers
disable_gnuplot

create_fixtures() {
    echo 'for (let list = null; ; ) list = { list };' >cells.js
}

test_input_limits() {
    truncate -s 65M large.js
    for script in large.js /dev/zero; do
        assert_rejected "larger than the limit of 64 MiB" run_with_limits run $script
    done
    printf '(%.0s' {1..100000} >deep.js
    assert_error 1 "SyntaxError" run_with_limits run deep.js
    printf '%s1%s' "$(printf '[%.0s' {1..500})" "$(printf ']%.0s' {1..500})" >nested.js
    assert_success "500 levels of nesting are accepted" run_with_limits run nested.js
    assert_rejected "at most 4 GiB" run_with_limits run --cap 5G nested.js
    assert_rejected "1,000,000" run_with_limits compare --gc minor --runs 1000001 -o never nested.js
    assert_rejected "limit of 1 MiB" run_with_limits merge <(tr '\0' x </dev/zero || true) -o merged
}

# Batch systems limit a job's address space or its resident set size.
test_address_space_limit() {
    assert_equal "cheney's two arenas fit in a small address space" 1953680 "$(run_with_limits run --gc cheney json)"
    assert_error 1 "the host refused memory" run_with_limits run cells.js
}

run_with_rss_limit() (
    ulimit -m 100000
    gclab "$@"
)

test_rss_limit() {
    echo 'for (let parts = [1]; ; ) JSON.stringify((parts = ["x".repeat(1e6), parts, parts]));' >scratch.js
    for script in cells.js scratch.js; do
        assert_error 1 "ran out of memory" run_with_rss_limit run --stats row.json $script
        assert_equal "the status of $script" host-refused "$(get_field status row.json)"
    done
    assert_error 1 host-refused run_with_rss_limit explain cells.js
    assert_status 1 run_with_rss_limit compare --gc minor --runs 2 -o cells cells.js
    assert_equal "each failed run has a row" "host-refused host-refused" "$(get_field status cells/results.jsonl | xargs)"
}

test_time_limit() {
    echo 'for (;;) print("again");' >prints.js
    assert_error 1 "time limit" gclab run --time-limit 0.1s prints.js
    assert_error 1 "time limit" gclab explain --time-limit 0.1 prints.js
    assert_status 1 gclab minheap --time-limit 0.1 --runs 1 -o prints prints.js
    assert_json "minheap records the timeout" 'any(.error // "" | contains("exceeded the time limit"))' prints/minheap.jsonl
}

# The script fills the arena with garbage, and then needs 2 MB of scratch memory.
test_scratch_memory_within_budget() {
    cat >json.js <<'END'
for (let i = 0; i < 1e6; i++) globalThis.last = { i };
print(JSON.stringify(new Array(2000).fill('x'.repeat(1000))).length);
END
    for strategy in compact cheney marksweep; do
        output=$(gclab run --gc $strategy --heap 10M --stats row.json json.js)
        assert_equal "the run under $strategy succeeds and prints once" "ok 2006001" "$(get_field status row.json) $output"
        assert_compare "$strategy's peak_bytes is within the budget" "$(get_field peak_bytes row.json)" -le $((10 << 20))
    done
    assert_compare "withheld_bytes covers the scratch memory" "$(get_field withheld_bytes row.json)" -gt 2000000
    assert_status 0 gclab compare --gc marksweep --runs 1 --heap 10M -o budget json.js
    for name in withheld_bytes instructions peak_bytes; do
        assert_equal "compare and run give the same $name" "$(get_field $name row.json)" "$(get_field $name budget/results.jsonl)"
    done
    assert_error 1 "withheld for scratch memory" gclab run --heap 3M json.js
}

run_tests "$@"
