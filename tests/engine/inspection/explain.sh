#!/usr/bin/env bash
# gclab explain, on programs whose heaps are known.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../../lib.sh"

# get_number DIRECTORY NAME: the first number of that name in the explanation, at any depth.
get_number() {
    jq -e --arg name "$2" 'first(.. | objects | .[$name] | numbers) // null' "$1/explanation.json"
}

# assert_near LABEL EXPECTED ACTUAL
assert_near() {
    assert_compare "$1 ($3) is within 5% of $2" $(($3 > $2 ? $3 - $2 : $2 - $3)) -le $(($2 / 20))
}

create_fixtures() {
    # 50,000 links of 32 bytes stay alive, among nine times as much garbage.
    cat >chain.js <<'END'
class Link { constructor(next) { this.next = next; this.label = 'kept'; } }
var chain = null, last;
for (let i = 0; i < 500000; i++) {
    last = new Link(chain);
    if (i % 10 === 0) chain = last;
}
END
}

# assert_consistent STRATEGY: the explanation's totals agree with its parts and with a plain run.
# shellcheck disable=SC2016 # jq's variables
assert_consistent() {
    local fields='.peak_pages_bytes, .image_hash'
    has_sanitizers || fields+=', .instructions'
    gclab run --gc "$1" --seed 2 --stats row.json chain.js
    jq -r 'def values_of($name): .. | objects | .[$name] | numbers;
        def number($name): first(values_of($name)) // error("no \($name)");
        def sum($name): [values_of($name)] | add // error("no \($name)");
        [number("peak_pages_bytes"),
         ([number("live", "floating", "uncollected", "fragmentation", "reserve", "metadata", "overhead")] | add),
         number("instructions"), sum("mutator") + sum("gc"), number("live"), sum("bytes")] | @tsv' \
        "$1/explanation.json" >totals
    local peak parts instructions functions live census
    read -r peak parts instructions functions live census <totals
    assert_equal "the parts sum to peak_pages_bytes under $1" "$peak" "$parts"
    assert_equal "the functions sum to instructions under $1" "$instructions" "$functions"
    assert_equal "each of the two censuses sums to the live bytes under $1" $((2 * live)) "$census"
    assert_json "explain measures what run does under $1" \
        "map([first(.. | objects | select(has(\"image_hash\"))) | $fields]) | .[0] == .[1] and (.[0] | all)" \
        row.json "$1/explanation.json"
}

test_linked_list() {
    for strategy in $(list_strategies); do
        gclab explain --gc "$strategy" --seed 2 -o "$strategy" chain.js >"$strategy.txt"
        assert_consistent "$strategy"
    done
    assert_near "the uncollected garbage under none" 14400000 "$(get_number none uncollected)"
    assert_match "10% of the cells survive" '^ *64 KiB +(9\.[89]|10\.[012])%' minor.txt
    assert_compare "cheney has a copy reserve" "$(get_number cheney reserve)" -gt 1500000
    assert_equal "compact has no fragmentation" 0 "$(get_number compact fragmentation)"
    assert_match "the barrier of cards has a cost" '^The barrier: \+[1-9]' cards.txt
    assert_no_match "minor has no barrier cost" '^The barrier' minor.txt
    assert_success "the plots are written" test -s minor/heap.svg -a -s minor/survival.svg
    assert_equal "pauses.jsonl has a line for each pause" "$(get_number minor pauses)" "$(wc -l <minor/pauses.jsonl)"
    assert_success "the heap snapshot and the trace are valid" "$build_directory/tests/engine/inspection/exports" \
        none/peak.heapsnapshot minor/trace.json "$(get_number minor instructions)"
}

# The old region retains dead cells until a full collection.
test_floating_garbage() {
    cat >floating.js <<'END'
var old = new Float64Array(100000), last;
gclab.seal();
old = null;
gclab.minor();
gclab.minor();
last = new Float64Array(1000000);
END
    gclab explain --gc minor,first-full=off -o floating floating.js >/dev/null
    assert_near "the floating garbage" 800000 "$(get_number floating floating)"
}

# A local variable retains half of the allocations, and the run exceeds the lifetime analysis's limit.
test_truncated_lifetime_analysis() {
    cat >long.js <<'END'
(function () {
    let kept = [], last;
    for (let i = 0; i < 600000; i++) {
        if (i % 1000 === 0) kept = [];
        kept.push(new ArrayBuffer(2000));
        last = new ArrayBuffer(2000);
    }
})();
END
    gclab explain long.js >long.txt
    assert_contains "the report states that it is truncated" 'only as far as' long.txt
    assert_match "50% survive to an age of 16 KiB" '^ *16 KiB +(4[7-9]|5[0-2])\.' long.txt
    assert_match "nothing survives to an age of 16 MiB" '^ *16 MiB +0\.[0-3]%' long.txt
}

# The last allocation sets the peak, so the snapshot has every object.
# shellcheck disable=SC2016 # jq's variables
test_heap_snapshot_classes_and_weak_values() {
    cat >classes.js <<'END'
class Key {}
class Payload {}
var key = new Key(), weak = new WeakMap([[key, new Payload()]]);
var samples = {
    Map: new Map(), Set: new Set(), WeakMap: weak, WeakSet: new WeakSet(), Error: new Error(),
    TypeError: new TypeError(), Uint8Array: new Uint8Array(1), Float64Array: new Float64Array(1),
    Promise: Promise.resolve(), 'Map Iterator': new Map().keys(), Key: key, Array: [], Object: {},
};
Object.setPrototypeOf(samples, { [Symbol.toStringTag]: 'Samples' });
var last = new ArrayBuffer(4000000);
END
    gclab explain --gc none -o classes classes.js >/dev/null
    jq -c '. as {$nodes, $edges, $strings, $snapshot} |
        foreach range(0; $nodes | length; 6) as $node ({end: 0}; {start: .end, end: (.end + 3 * $nodes[$node + 4])};
            range(.start; .end; 3) as $edge |
            {source: $strings[$nodes[$node + 1]], type: $snapshot.meta.edge_types[0][$edges[$edge]],
             name: $strings[$edges[$edge + 1]], target: $strings[$nodes[$edges[$edge + 2] + 1]]})' \
        classes/peak.heapsnapshot >edges.jsonl
    assert_json "each object is named by its class" \
        'map(select(.source == "Samples" and .type == "property")) | length == 13 and all(.name == .target)' edges.jsonl
    assert_json "only its key retains a WeakMap's value" \
        'map(select(.target == "Payload" and .type != "weak" and .name != "constructor") | .source) as $sources |
         any(.source == "Key" and .target == "Payload" and (.name | startswith("value in WeakMap"))) and
         ($sources | index("(WEAK_TABLE)") == null)' edges.jsonl
    assert_json "the table refers to the value weakly" \
        'any(.source == "(WEAK_TABLE)" and .target == "Payload" and .type == "weak")' edges.jsonl
}

# get_barrier_cost EXPLAIN-ARGUMENT...
get_barrier_cost() {
    gclab explain "$@" | sed -n 's/^The barrier: +\?\(-\?[0-9,]*\) instructions.*/\1/p' | tr -d ,
}

test_barrier_cost_excludes_retries_and_refills() {
    skip_with_sanitizers
    local options=(--gc "immix,sticky" --perturb wide --seed 2)
    gclab minheap --gc immix,sticky --perturb wide --first-seed 2 --runs 1 -o minheap json,rows=500,rounds=8 >/dev/null
    local heap
    heap=$(($(get_field minheap_bytes minheap/minheap.jsonl) * 33 / 32))
    gclab run "${options[@]}" --heap $heap --stats row.json json,rows=500,rounds=8 >/dev/null 2>&1
    assert_compare "steps are retried" "$(get_field instructions_retry row.json)" -gt 1000000
    assert_compare "the barrier costs under 0.5% of the mutator" \
        "$(get_barrier_cost "${options[@]}" --heap $heap json,rows=500,rounds=8 2>/dev/null)" \
        -lt $(($(get_field instructions_mutator row.json) / 200))
    echo '(() => { let last; for (let i = 0; i < 200000; i++) last = [i, i, i]; })();' >no-stores.js
    local cost
    cost=$(get_barrier_cost "${options[@]}" no-stores.js)
    assert_compare "without stores the barrier costs under 0.1% of the mutator" "${cost#-}" \
        -lt $(($(measure_field instructions_mutator no-stores.js) / 1000))
}

test_parts_of_a_peak_set_by_loading() {
    for ((i = 0; i < 5000; i++)); do echo "function f$i(a, b) { return [a + $i, b * a, {a, b}]; }"; done >chain.js
    for strategy in cheney immix; do
        gclab explain --gc "$strategy" --seed 2 -o "$strategy" chain.js >"$strategy.txt"
        assert_consistent "$strategy"
        assert_compare "the compiler's scratch is not metadata under $strategy" \
            "$(get_number "$strategy" metadata)" -lt 300000
    done
    assert_contains "the report has the start-up peak" peak_startup_bytes cheney.txt
}

test_timeout() {
    echo 'for (;;) print(1);' >endless.js
    assert_error 1 "timeout" gclab explain --time-limit 0.2 -o endless endless.js
    assert_success "a run that times out writes no trace" test ! -e endless/trace.json
}

test_divergence() {
    assert_output_contains 'They never differ' gclab explain --other-seed 0 chain.js
    assert_status 0 gclab explain --other-gc minor,growth=3 chain.js
    assert_match "runs with different options diverge" 'first differ.* at collection 1\.' "$stdout_file"
}

test_errors() {
    assert_rejected "unexpected file" gclab explain -o . chain.js
    assert_error 1 "out-of-memory" gclab explain --cap 1M chain.js
}

run_tests "$@"
