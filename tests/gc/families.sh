#!/usr/bin/env bash
# Properties of marksweep, immix and rc on whole programs.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

create_fixtures() {
    echo 'gc();' >collect.js
}

# The slices are so small that every safepoint, and so every snapshot, interrupts incremental work.
test_small_slices() {
    for spec in marksweep,mark-slice=4K,sweep-slice=8K immix,sticky,block-size=8K,line-size=512 \
        rc,count-bits=2,decrement-slice=256,mark-slice=4K; do
        for mode in move-all slices; do
            assert_success "$spec passes the check mode $mode" gclab check --effort 30 --gc "$spec" --mode $mode
        done
    done
}

# get_outcome RUN-ARGUMENT...: prints the output, graph_hash, and the bytes in use after each gc().
get_outcome() {
    gclab run --stats row.json --counter none --pause-log log "$@" collect.js
    jq -rs '.[0].graph_hash, (.[1:][] | select(any(.[]; . == "full-requested")) | .used_after_bytes) |
        . // error("a field is null")' row.json log
}

test_retained_bytes_match_cheney() {
    for workload in splay cycles fragment strbuild string-concat json; do
        expected=$(get_outcome --gc cheney $workload,small)
        assert_compare "cheney retains some bytes of $workload" "${expected##*$'\n'}" -gt 0
        for strategy in marksweep immix rc; do
            assert_equal "$strategy retains what cheney does of $workload" "$expected" \
                "$(get_outcome --gc $strategy --stress 31 $workload,small)"
        done
    done
}

# One step makes more stores than a barrier's log can hold under this cap.
test_log_overflow() {
    cat >flood.js <<'END'
const arrays = [new Array(30000).fill(0), new Array(30000).fill(0)];
gc();
for (let round = 0; round < 6; round++) {
    const items = Array.from({ length: 30000 }, (_, i) => ({ i }));
    arrays[0].fill(items[round]);
    arrays[1].splice(0, 0, items[0]);
    arrays[round % 2].reverse();
    arrays[1].length = 30000;
    arrays[2] = items.slice();
    gclab.minor();
}
print(arrays[0][7].i, arrays[2][29999].i);
END
    expected=$(get_outcome --gc cheney flood.js)
    for strategy in marksweep immix,sticky rc; do
        assert_equal "$strategy has cheney's outcome when its logs overflow" "$expected" \
            "$(get_outcome --gc $strategy --cap 6M --verify flood.js)"
    done
}

# Appending 0 multiplies the workload's last size by ten.
test_steady_state_peak() {
    for workload in ring-churn,writes=100000 cycles,live=500,rings=5000 splay,nodes=200,rounds=20; do
        for strategy in marksweep immix immix,sticky rc; do
            peak=$(measure_field peak_bytes --counter none --gc $strategy $workload)
            assert_compare "$strategy's peak_bytes on $workload grows at most 10% in a run 10 times as long" \
                "$(measure_field peak_bytes --counter none --gc $strategy ${workload}0)" -le $((peak * 11 / 10))
        done
    done
}

# Every other cell survives, which leaves holes too small for the cells allocated later.
test_fragmentation_is_counted() {
    cat >holes.js <<'END'
let all = Array.from({ length: 100000 }, (_, i) => ({ a: i, b: i, c: i, d: i, e: i, f: i }));
all = all.filter((_, i) => i % 2);
gc();
const larger = Array.from({ length: 3000 }, () => new Array(120).fill(0));
gc();
END
    for strategy in marksweep immix,evacuate=off rc; do
        live=$(measure_field live_bytes --counter none --gc $strategy,growth=1.05,capacity-growth=1.02 \
            --pause-log log holes.js)
        capacity=$(get_field capacity_after_bytes log | sort -n | tail -n 1)
        assert_compare "$strategy's capacity includes its holes" "$capacity" -ge $((live + 2500000))
        assert_compare "$strategy's peak_bytes includes its side tables" \
            "$(get_field peak_bytes row.json)" -ge $((capacity + capacity / 64))
    done
}

# sum_fragment_peaks STRATEGY PHASES
# fragment's live size varies fivefold, so a short run's peak depends on when it collects and on the
# arena's default growth step of 25%. This sums long runs on three seeds, with a step of 2%.
sum_fragment_peaks() {
    local seed sum=0
    for seed in 0 1 2; do
        sum=$((sum + $(measure_field peak_bytes --counter none --seed $seed \
            --gc "$1,capacity-stop=off,capacity-growth=1.02" "fragment,elements=20000,phases=$2")))
    done
    echo $sum
}

test_steady_state_peak_on_fragment() {
    skip_with_sanitizers
    for strategy in marksweep immix immix,sticky rc; do
        assert_compare "$strategy's peak_bytes on fragment grows at most 10% in a run 10 times as long" \
            "$(sum_fragment_peaks $strategy 2400)" -le $(($(sum_fragment_peaks $strategy 240) * 11 / 10))
    done
}

test_incremental_pauses() {
    skip_with_sanitizers
    longest_pause=$(measure_field longest_pause_instructions --gc marksweep,incremental=off,lazy=off pause,batches=30)
    major_count=$(get_field collections_full row.json)
    assert_compare "incremental marksweep completes as many major collections as stop-the-world" \
        "$(measure_field collections_full --gc marksweep pause,batches=30)" -ge "$major_count"
    assert_compare "incremental marksweep's longest pause is at most 1/50 of stop-the-world's" \
        $(($(get_field longest_pause_instructions row.json) * 50)) -le "$longest_pause"
}

test_rc_frees_acyclic_garbage_without_tracing() {
    skip_with_sanitizers
    peak=$(measure_field peak_bytes --gc rc splay,nodes=500,rounds=20)
    mv row.json short.json
    assert_compare "the long splay run allocates at least 8 times the short run's peak" \
        "$(measure_field allocated_bytes --gc rc splay,nodes=500,rounds=200)" -ge $((8 * peak))
    for name in collections_full instructions_mark; do
        assert_equal "rc's $name is the same in the long run" "$(get_field $name short.json)" "$(get_field $name row.json)"
    done
    assert_compare "rc's peak_bytes grows at most 10% in the long run" \
        "$(get_field peak_bytes row.json)" -le $((peak * 11 / 10))
}

run_tests "$@"
