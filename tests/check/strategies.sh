#!/usr/bin/env bash
# Every built-in strategy and every listing of the tutorial passes `gclab check`, at a low effort.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

run_check() {
    gclab check --effort 10 "$@"
}

test_built_in_strategies() {
    for strategy in $(list_strategies); do
        cp "$top_srcdir/strategies/$strategy.c" .
        assert_success "a copy of $strategy passes the check" run_check --gc "./$strategy.c"
    done
}

test_tutorial_listings() {
    awk '/^```/ { file = "" } /^\/\* [a-z]+\.c \*\/$/ { file = $2 } file { print > file }' \
        "$top_srcdir/docs/writing-a-strategy.md"
    for listing in grow slide generations; do
        assert_success "the tutorial's $listing.c passes the check" run_check --gc "./$listing.c"
    done
    assert_success "examples/nursery.c passes the check" run_check --gc "$top_srcdir/examples/nursery.c"
    assert_compare "examples/nursery.c has under 100 lines" "$(wc -l <"$top_srcdir/examples/nursery.c")" -lt 100
}

test_allocation_failures() {
    assert_success "a run recovers from the failure of each host allocation" \
        run_check --mode refusals --effort 10000 "$top_srcdir/analysis/check/random.js,small"
    assert_success "a run recovers at every cap of a fine sweep" run_check --mode recovery --effort 500
    assert_success "immix recovers with half of the cap as headroom" \
        run_check --mode recovery --gc immix,block-size=256K,headroom=0.5
}

run_tests "$@"
