#!/usr/bin/env bash
# rc,concurrent: its rows do not depend on the interleaving, and a missed barrier is caught.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

inputs=$top_srcdir/tests/check/concurrent
cyclic_workload=cycles,rings=6000,live=1000

test_check_passes() {
    assert_success "it passes every mode on a random program" \
        gclab check --effort 10 --gc rc,concurrent "$top_srcdir/analysis/check/random.js,small"
    assert_success "it passes programs that modify and resurrect old cells" \
        gclab check --effort 60 --mode stress --mode tiny-stack --mode threads --gc rc,concurrent \
        "$inputs/mutate.js" "$inputs/resurrect.js"
}

test_missed_barrier_is_caught() {
    assert_status 1 gclab check --mode stress --gc "$inputs/missed_snapshot_barrier.c,concurrent" "$inputs/mutate.js"
    assert_match "the verifier names the overwritten slot" '^missed snapshot barrier .* referred to' "$stdout_file"
}

test_rows_repeat() {
    gclab run --gc rc,concurrent --stats first.json "$cyclic_workload"
    gclab run --gc rc,concurrent --stats second.json "$cyclic_workload"
    gclab run --gc rc,concurrent --stats sliced.json --slice 20000 --restore "$cyclic_workload"
    gclab run --gc rc,concurrent --stats threaded.json --counter none "$cyclic_workload"
    gclab run --gc cheney --stats cheney.json "$cyclic_workload"
    assert_equal "two runs give the same row" "$(get_exact_fields first.json)" "$(get_exact_fields second.json)"
    assert_json "the image and the peaks are the same on a real thread, and after restoring" \
        'map([.image_hash, .peak_bytes, .peak_pages_bytes]) | unique | length == 1 and (.[0] | all)' \
        first.json sliced.json threaded.json
    assert_json "the output and the graph are cheney's" \
        'map([.output_hash, .graph_hash]) | unique | length == 1 and (.[0] | all)' first.json cheney.json
}

# The first traces leave marks above the end of the space, to which gc() lowers it.
test_regrown_space_has_no_stale_marks() {
    cat >regrow.js <<'END'
let list;
function grow(count) {
    for (let i = 0; i < count; i++) list = { next: list, padding: new Array(100) };
}
grow(5000);
list = undefined;
gc();
grow(5000);
END
    for spec in rc rc,concurrent; do
        assert_success "$spec loses no cell" gclab run --gc "$spec" --verify regrow.js
    done
}

# shellcheck disable=SC2016 # jq's variables
test_accounting() {
    gclab run --gc rc,concurrent --stats row.json --pause-log pauses.jsonl "$cyclic_workload"
    assert_json "most marking is on the second thread" '.[0] | .instructions_concurrent > 4 * .instructions_mark' row.json
    assert_json "the total includes it" '.[0] | .instructions == .instructions_mutator + .instructions_gc' row.json
    assert_json "the pauses do not" '.[0] as $row | .[1:] | map(.instructions) | [add, max] ==
        [$row.instructions_gc - $row.instructions_concurrent, $row.longest_pause_instructions]' row.json pauses.jsonl

    gclab run --gc rc,concurrent,concurrent-pace=1000 --stats fast.json --pause-log pauses.jsonl "$cyclic_workload"
    assert_json "a pause waits for a task that is longer than the mutator's interval" '.[0].instructions_wait > 0' fast.json
    assert_json "such a task overlaps the whole interval" '[range(1; length) as $i | .[$i - 1] as $before | .[$i] |
        select(.instructions_wait > 0) | .instructions_concurrent - (.start_instructions - $before.start_instructions - $before.instructions)] |
        length > 0 and all(. >= 0 and . < 2000)' pauses.jsonl
}

test_counters_agree() {
    skip_with_sanitizers
    gclab run --gc rc,concurrent --stress 20 --stats exact.json cycles,small
    gclab run --gc rc,concurrent --stress 20 --stats callgrind.json --counter callgrind cycles,small
    assert_json "callgrind counts the second thread's work within 0.1%" \
        'map(.instructions_concurrent) | .[0] > 0 and (.[0] / .[1] - 1 | fabs) < 0.001' exact.json callgrind.json
}

run_tests "$@"
