#!/usr/bin/env bash
# First touches of the arena's pages, and estimated_cost.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# write_allocator MIB: writes MIB.js, which writes to every page of that many mebibytes.
write_allocator() {
    echo "for (let i = 0; i < $1 * 64; i++) new Uint8Array(16384).fill(1);" >"$1.js"
}

# Under `none` the arena is touched in order, so the allocated bytes determine the pages.
test_touches_follow_allocation() {
    write_allocator 2
    write_allocator 21
    gclab run --gc none --stats small.json 2.js
    gclab run --gc none --stats large.json 21.js
    assert_json "2 MiB below the first huge page are 512 small faults" \
        '.[0] | (.page_faults_small - .allocated_bytes / 4096 | fabs) <= 1 and .page_faults_huge == 0' small.json
    assert_json "21 MiB after the base image fill the small pages and nine huge ones" \
        '.[0] | .page_faults_small > 850 and .page_faults_small < 1024 and .page_faults_huge == 9' large.json
}

test_decommitted_pages_count_again() {
    write_allocator 20
    gclab run --gc cheney --stats released.json 20.js
    gclab run --gc cheney,reuse --stats reused.json 20.js
    assert_json "cheney faults at least its copied bytes in again unless it reuses the from-space" \
        '.[0].page_faults_small * 4096 + .[0].page_faults_huge * 2097152 >= .[0].moved_bytes
         and .[1].page_faults_small * 3 < .[0].page_faults_small' released.json reused.json
}

test_counts_repeat() {
    for run in 1 2; do
        gclab run --gc cheney --seed 3 --stats "$run.json" splay,nodes=2500,rounds=5
    done
    assert_json "two runs have the same faults, some of them huge" \
        'map([.page_faults_small, .page_faults_huge]) | .[0] == .[1] and .[0][1] > 0' 1.json 2.json
}

test_prices() {
    write_allocator 6
    gclab run --gc none --fault-prices '1000, 7' --stats row.json 6.js
    assert_json "the row records the prices and applies them" \
        '.[0] | .fault_price_small == 1000 and .fault_price_huge == 7 and .page_faults_huge > 0
         and .estimated_cost == .instructions + 1000 * .page_faults_small + 7 * .page_faults_huge' row.json
    assert_rejected "two counts of instructions" gclab run --fault-prices 1000 6.js
    assert_rejected "two counts of instructions" gclab compare --gc minor --fault-prices 1,-2 -n 6.js
}

test_not_measured_if_measurement_touches_the_arena() {
    for options in --verify '--slice 100 --restore' '--counter none'; do
        # shellcheck disable=SC2086 # several options
        gclab run $options --stats row.json json,small
        assert_json "$options leaves the fields null" \
            '.[0] | .status == "ok" and .page_faults_small == null and .estimated_cost == null' row.json
    done
}

run_tests "$@"
