#!/usr/bin/env bash
# Which work and memory a row attributes to the program, to the collector and to start-up.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

create_fixtures() {
    cat >deep-stack.js <<'END'
function descend(depth) {
    if (depth > 0) return descend(depth - 1) + 1;
    let last;
    for (let i = 0; i < 50000; i++) last = [i, i, i];
    return 0;
}
descend(gclab.size('depth', 2000, 10));
END
    # Each kind of step allocates a large part of the free space, so that many reach the cap.
    cat >large-steps.js <<'END'
const rows = Array.from({ length: 300 }, (_, id) => ({ id, tags: [id, `tag ${id}`] }));
const json = JSON.stringify(rows).slice(1, -1);
const steps = [
    () => JSON.parse(`[${json},` + `${json}]`),
    (round) => JSON.parse(`{${rows.slice(0, 20).map(({ id }) => `"k${round}_${id}":[${json.length}]`)},"rest":[${json}]}`),
    () => rows.map(({ id }) => `${id * 7919 % 300}`.padEnd(200, 'x') + json.slice(0, 200)).sort(),
    () => rows.concat(...new Array(30).fill(rows)),
    () => rows.reduce((text, { id }) => `row number ${id}`.padEnd(200) + text, '').indexOf('missing'),
    () => new Function(`return [${rows.map(({ id }) => `() => ${id}`)}]`),
];
for (let round = 0; round < 24; round++) steps[gclab.size('step', 0, 0)](round);
END
    cat >finalizers.js <<'END'
const registry = new FinalizationRegistry(() => {});
const targets = Array.from({ length: 2000 }, () => ({}));
targets.forEach((target, index) => registry.register(target, index));
let last;
function runRound(round) {
    new WeakRef({});
    for (let i = 0; i < 2000; i++) last = [i, i, i];
    if (round < 40) setTimeout(runRound, 0, round + 1);
}
runRound(0);
END
}

# assert_same_mutator WORKLOAD OPTIONS...: with each string of options, instructions_mutator is within
# 0.1% of that of a run with no collection. The rows are left in rows.jsonl.
assert_same_mutator() {
    local expected actual options
    expected=$(measure_field instructions_mutator --gc compact,min-growth=256M "$1")
    assert_equal "the reference run of $1 has no pause" 0 "$(get_field pauses row.json)"
    : >rows.jsonl
    for options in "${@:2}"; do
        # shellcheck disable=SC2086 # several arguments
        actual=$(measure_field instructions_mutator $options "$1" 2>/dev/null)
        assert_compare "instructions_mutator of $1 with $options ($actual) is within 0.1% of $expected" \
            $((1000 * (actual > expected ? actual - expected : expected - actual))) -le "$expected"
        cat row.json >>rows.jsonl
    done
    assert_json "each run of $1 collects and completes" 'all(.pauses > 0 and .out_of_memory_errors == 0)' rows.jsonl
}

# get_tight_cap WORKLOAD FREE-BYTES: a cap that leaves FREE-BYTES beyond the final live size.
get_tight_cap() {
    echo 'gc();' >collect.js
    echo $(($(measure_field live_bytes --gc compact "$1" collect.js) + $2))
}

test_stack_depth_and_growth() {
    skip_with_sanitizers
    local roots=()
    for depth in 10 2000; do
        assert_same_mutator "deep-stack.js,depth=$depth" "--gc minor" "--gc aging,growth=1.3" "--gc cheney,growth=4" \
            "--gc compact,growth=1.05,min-growth=32K,round=1K" "--gc frontier,barrier=never,sweep=off" \
            "--gc minor --stress 1009" "--gc minor --slice 1009 --restore"
        roots+=("$(jq -s '.[0] | .instructions_roots / .pauses | floor' rows.jsonl)")
        assert_json "slicing does not change the collector's count" '.[0].instructions_gc == .[-1].instructions_gc' rows.jsonl
    done
    assert_compare "instructions_roots grows with the stack" "${roots[1]}" -gt $((roots[0] + 2000 * 10))
}

test_retried_steps() {
    skip_with_sanitizers
    local workload cap
    for step in 0 1 2 3 4 5; do
        workload=large-steps.js,step=$step
        cap=$(get_tight_cap "$workload" 400000)
        assert_same_mutator "$workload" "--gc compact --cap $cap --heap 8M" \
            "--gc cheney --cap $((cap + 50000)) --heap 8M" "--gc minor --cap $((cap + 100000)) --heap 8M"
        assert_json "steps of $workload are retried" 'any(.instructions_retry > 0)' rows.jsonl
    done
}

test_finalizer_scan() {
    skip_with_sanitizers
    assert_same_mutator finalizers.js "--gc compact,growth=1.1,min-growth=64K" "--gc cheney"
}

# shellcheck disable=SC2016 # jq's variables
test_pause_log_has_all_collector_work() {
    gclab run --gc minor --cap "$(get_tight_cap large-steps.js 400000)" --heap 8M \
        --stats row.json --pause-log pauses.jsonl large-steps.js
    for name in roots retry control; do
        assert_json "the pauses' instructions_$name sum to the row's" \
            "map(.instructions_$name) | .[0] > 0 and .[0] == (.[1:] | add)" row.json pauses.jsonl
    done
    assert_json "the log agrees with the row" '.[0] as $row | .[1:] | map(.instructions) |
        [length, add, max] == [$row.pauses, $row.instructions_gc, $row.longest_pause_instructions]' row.json pauses.jsonl
}

test_unwritable_pause_log() {
    assert_error 1 "cannot write /dev/full" gclab run --pause-log /dev/full deep-stack.js
    assert_equal "the error is reported once" 1 "$(wc -l <"$stderr_file")"
}

test_out_of_memory_errors() {
    echo 'function fill() { for (let list = null; ; ) list = { list }; }' >fill.js
    echo 'for (let i = 0; i < 3; i++) try { fill(); } catch {}' >caught.js
    echo 'fill();' >uncaught.js
    echo 'throw new Error("after");' >throw.js
    local filter='map([.status, .out_of_memory_errors])'
    assert_output_contains "caught 3 out-of-memory errors" gclab run --cap 1M --stats row.json fill.js caught.js
    assert_json "caught errors are counted" "$filter == [[\"ok\", 3]]" row.json
    assert_output_contains "caught 3 out-of-memory errors" gclab run --cap 1M --counter none --stats row.json fill.js caught.js
    assert_status 1 gclab run --cap 1M --stats row.json fill.js caught.js uncaught.js
    assert_json "the uncaught error is counted too" "$filter == [[\"out-of-memory\", 4]]" row.json
    assert_status 1 gclab run --cap 1M --stats row.json fill.js caught.js throw.js
    assert_json "errors are counted in a run that fails otherwise" "$filter == [[\"exception\", 3]]" row.json
    assert_status 1 gclab run --cap 64K --stats row.json fill.js
    assert_json "a failure in start-up is counted" "$filter == [[\"out-of-memory\", 1]]" row.json
    assert_equal "out_of_memory_errors is 0 in a run without errors" 0 "$(measure_field out_of_memory_errors fill.js)"
    echo 'try { new ArrayBuffer(2e6); } catch {}' >large.js
    assert_output_contains "caught 1 out-of-memory error," gclab explain --cap 1M large.js
}

# assert_observes EXPECTED SOURCE: a program that does not observe collection must have the same
# graph_hash whether or not collections run.
assert_observes() {
    echo "$2; for (let i = 0; i < 10; i++) setTimeout(gc);" >program.js
    gclab run --gc none --stats none.json program.js
    gclab run --gc minor --stats minor.json program.js
    assert_json "observes_collection of $2" "all(.observes_collection == $1)" none.json minor.json
    if [[ $1 == false ]]; then
        assert_json "the hashes of $2" 'map([.graph_hash, .fuel]) | .[0] == .[1]' none.json minor.json
    fi
}

test_observes_collection() {
    assert_observes false '/* WeakRef, FinalizationRegistry, gclab.stats */ var kind = typeof WeakRef'
    assert_observes false 'var reference = new WeakRef({}); reference.deref()'
    assert_observes false 'var registry = new FinalizationRegistry(print); new FinalizationRegistry(print)'
    assert_observes false 'var map = new WeakMap(); map.set({}, [1])'
    assert_observes true 'var reference = new WeakRef({}); setTimeout(() => reference.deref(), 5)'
    assert_observes true 'var registry = new globalThis["Finalization" + "Registry"](() => {}); registry.register({})'
    assert_observes true 'const { stats } = gclab; stats()'
}

test_startup_scratch() {
    for ((i = 0; i < 8000; i++)); do echo "if (!globalThis) print(a + $i, [b * a, {a, b}], a ? b : $i);"; done >large.js
    echo ';' >empty.js
    local startup limit
    startup=$(measure_field peak_startup_bytes --gc none large.js)
    limit=$((startup / 2))
    assert_compare "the scratch is several times the source" "$startup" -gt $((8 * $(wc -c <large.js)))
    for files in "large.js" "empty.js large.js empty.js"; do
        # shellcheck disable=SC2086 # several files
        gclab run --gc compact --stats row.json $files
        for name in peak_bytes peak_pages_bytes peak_dlmalloc_bytes peak_jemalloc_bytes; do
            assert_compare "$name of $files has no scratch" "$(get_field $name row.json)" -lt "$limit"
        done
    done
    gclab run --gc compact --heap "$limit" --stats row.json large.js
    assert_json "the scratch is outside the budget" "all(.withheld_bytes == null and .peak_startup_bytes > $limit)" row.json

    jq -Rsr '"new Function(\(tojson));"' large.js >dynamic.js
    assert_compare "compiling at run time is part of the peak" "$(measure_field peak_bytes --gc none dynamic.js)" -gt "$limit"
    assert_compare "compiling at run time is not start-up" "$(get_field peak_startup_bytes row.json)" -lt "$limit"
}

run_tests "$@"
