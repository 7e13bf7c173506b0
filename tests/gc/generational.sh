#!/usr/bin/env bash
# gencopy and genimmix, and the cost of minor collections with many tables.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# tests/check/strategies.sh checks the defaults.
test_options_pass_the_check() {
    for spec in gencopy,barrier=card,nursery-policy=appel gencopy,barrier=field,promotion-age=3 \
        genimmix,promotion-age=2,nursery-policy=fixed,nursery=64K \
        genimmix,barrier=card,promotion-age=2,block-size=8K,evacuate=off; do
        for mode in stress tiny-stack; do
            assert_success "$spec passes the check mode $mode" gclab check --effort 5 --gc $spec --mode $mode
        done
    done
}

test_nursery_policies() {
    echo 'for (let i = 0; i < 200000; i++) globalThis.last = { i, j: i };' >garbage.js
    count_minors() { measure_field collections_minor --counter none --gc "gencopy,$1" garbage.js; }
    assert_equal "6.4 MB fill a fixed nursery of 1 MiB 6 times" 6 "$(count_minors nursery-policy=fixed,nursery=1M)"
    assert_equal "a bounded nursery has its maximum size if the headroom is larger" 6 \
        "$(count_minors nursery=1M,min-growth=3M)"
    assert_compare "a bounded nursery shrinks to a smaller headroom" "$(count_minors nursery=1M)" -gt 6
    assert_equal "Appel's nursery is the headroom" 2 "$(count_minors nursery-policy=appel,min-growth=3M)"
    assert_rejected "it needs nursery-policy!=appel" gclab run --gc gencopy,nursery-policy=appel,nursery=1M garbage.js
}

# The list has 1000 cells of 32 bytes, and the buffer is a large cell.
test_copy_counts() {
    cat >survive.js <<'END'
gc();
const buffer = new Uint8Array(100000);
let list = null;
for (let i = 0; i < 1000; i++) list = { list, i };
for (let i = 0; i < 5; i++) gclab.minor();
END
    allocated=$(measure_field allocated_bytes --counter none --gc cheney survive.js)
    for spec in gencopy,promotion-age=1 genimmix,promotion-age=3; do
        gclab run --counter none --gc $spec --stats row.json --pause-log log survive.js
        assert_equal "$spec does not count promotion as allocation" "$allocated" "$(get_field allocated_bytes row.json)"
        assert_json "$spec copies the list ${spec##*=} times, and never the buffer" \
            "[.[1:][].moved_bytes / 32000 | floor] == [range(5) | if . < ${spec##*=} then 1 else 0 end]" log
    done
}

test_copy_reserve() {
    echo 'let list = null; for (let i = 0; i < 100000; i++) list = { list, i };' >list.js
    assert_success "genimmix keeps 3.2 MB live in a budget of 5 MiB" gclab run --gc genimmix --heap 5M list.js
    assert_error 1 "out of memory" gclab run --gc gencopy --heap 6M list.js
    assert_success "gencopy does so in 9 MiB" gclab run --gc gencopy --heap 9M list.js
}

test_copying_cost() {
    skip_with_sanitizers
    cat >records.js <<'END'
gc();
const createRecord = (_, i) => ({ i, name: `record ${i}`, pair: [i, i] });
const rows = Array.from({ length: 100 }, () => Array.from({ length: 100 }, createRecord));
gclab.minor();
END
    # cheney copies the base image in both collections.
    gclab run --gc cheney,min-growth=8M --stats row.json --pause-log log records.js
    limit=$(jq -s '(.[1].instructions - .[0].instructions) / (.[1].moved_bytes - .[0].moved_bytes) * 1.2' log)
    for strategy in gencopy genimmix; do
        gclab run --gc $strategy,min-growth=8M --stats row.json --pause-log log records.js
        assert_json "$strategy's minor collection costs within 20% of cheney per byte" \
            ".[1] | .kind == \"minor\" and .instructions / .moved_bytes <= $limit" log
    done
}

# Each minor collection follows stores into a few old tables of each kind.
test_old_tables_cost_nothing() {
    skip_with_sanitizers
    cat >tables.js <<'END'
const keys = Array.from({ length: gclab.size('count', 4000, 400) }, () => ({}));
const maps = keys.map(key => new Map([[key, 0]]));
const weakMaps = keys.map(key => new WeakMap([[key, 0]]));
const weakRefs = keys.map(key => new WeakRef(key));
const largeWeakMap = new WeakMap(keys.map(key => [key, 0]));
gclab.seal();
for (let i = 0; i < 20; i++) {
  maps[i].set({}, i);
  weakMaps[i].set(keys[i], { i });
  largeWeakMap.set(keys[i], { i });
  gclab.minor();
}
for (let i = 0; i < 20; i++)
  if (weakMaps[i].get(keys[i]).i !== i || largeWeakMap.get(keys[i]).i !== i) throw new Error(`entry ${i}`);
END
    get_last_pause_cost() {
        gclab run --gc "$1" --verify --stats row.json --pause-log log "$2"
        jq -s '.[-1] | .instructions_weak + .instructions_rehash + .instructions_update + .instructions_increment' log
    }
    for spec in gencopy genimmix,promotion-age=2 marksweep immix,sticky rc cards frontier; do
        assert_compare "a minor collection of $spec does not depend on the number of old tables" \
            "$(get_last_pause_cost $spec tables.js)" -le $((2 * $(get_last_pause_cost $spec tables.js,small)))
    done
}

run_tests "$@"
