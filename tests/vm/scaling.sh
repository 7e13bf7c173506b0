#!/usr/bin/env bash
# Operations whose total cost must grow linearly with their number.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# assert_linear_cost STRATEGY SOURCE: quadrupling `n` multiplies the instructions by less than 6.
assert_linear_cost() {
    local count
    for count in 5000 20000; do
        echo "const n = $count; $2" >program.js
        assert_status 0 "$GCLAB" run --gc "$1" --stats "$count.json" program.js
    done
    assert_empty "the cost of '$2' is linear under $1" "$(jq -rs \
        'map(.instructions_mutator + .instructions_gc) | select(.[1] >= 6 * .[0]) | @text' 5000.json 20000.json)"
}

test_splice_near_ends() {
    local fill='const a = new Array(n).fill(0); for (let i = 0; i < n / 2; i++)'
    assert_linear_cost minor "$fill a.splice(0, 1);"
    assert_linear_cost minor "$fill a.splice(2, 0, a[0]);"
    assert_linear_cost minor "$fill a.splice(-2, 1, a.shift());"
}

test_suffixes() {
    assert_linear_cost minor 'const s = "ab".repeat(n); for (let i = 0; i < s.length; i++) s.slice(i);'
}

test_finalizers_among_live_registrations() {
    assert_linear_cost marksweep '
        const registry = new FinalizationRegistry(() => {}), targets = [];
        for (let i = 0; i < n; i++) registry.register((targets[i] = {}), i);
        for (let i = 0; i < n / 50; i++) registry.register({}, i), gclab.minor();'
}

run_tests "$@"
