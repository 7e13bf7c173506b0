#!/usr/bin/env bash
# The `call` barrier sees every change that the VM makes to a slot, as verified against a shadow heap.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# assert_barrier_sees_stores STRESS-INTERVAL PROGRAM
assert_barrier_sees_stores() {
    assert_success "the barrier sees every store of $2" \
        gclab run --gc "$top_srcdir/tests/gc/shadow_heap.c" --verify --stress "$1" "$2"
}

test_check_programs() {
    for program in "$top_srcdir"/analysis/check/{random,suite/*}.js; do
        grep -q WeakRef "$program" || assert_barrier_sees_stores 307 "$program"
    done
}

test_workloads() {
    for workload in $(list_workloads); do
        assert_barrier_sees_stores 5003 "$workload,small"
    done
}

run_tests "$@"
