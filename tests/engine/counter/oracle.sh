#!/usr/bin/env bash
# The exact counter against callgrind, which runs the plain copy and shares no code with it.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../../lib.sh"
skip_with_sanitizers

# compare_counters RUN-ARGUMENT...
compare_counters() {
    gclab run --stats exact.json "$@" >/dev/null
    gclab run --stats oracle.json --counter callgrind "$@" >/dev/null
    assert_json "both runs of $* succeed" 'map(.status) == ["ok", "ok"]' exact.json oracle.json
    jq -rs '.[1] as $oracle | .[0] | to_entries[] | select(.key | startswith("instructions_")) |
        "\(.key) \(.value) \($oracle[.key])"' exact.json oracle.json >counts
    assert_success "the row of $* has instruction counts" test -s counts
    local name exact oracle
    while read -r name exact oracle; do
        assert_compare "$name of $* ($exact) is within 0.1% of callgrind's" \
            $((1000 * (exact > oracle ? exact - oracle : oracle - exact))) -le "$oracle"
    done <counts
}

test_counts_match_callgrind() {
    cat >mixed.js <<'END'
const weak = new WeakMap(), map = new Map();
let kept = [];
for (let i = 0; i < 12000; i++) {
    const object = {i, text: `item ${i}`};
    if (i % 7 === 0) kept.push(object), weak.set(object, [i]), map.set(object, i);
    if (i % 5000 === 0) kept = JSON.parse(JSON.stringify(kept)).sort((a, b) => b.i - a.i);
    try { if (i % 1000 === 0) null.field; } catch (error) { kept.push(error); }
}
gc();
END
    for strategy in $(list_strategies); do
        compare_counters --gc "$strategy" mixed.js
    done
    compare_counters pi-like,small
}

test_retried_steps_match_callgrind() {
    compare_counters --gc minor --cap 800K --heap 8M json,rows=500,rounds=4
    assert_compare "steps are retried" "$(get_field instructions_retry oracle.json)" -gt 0
}

# The counter does not see the instructions of libc.
test_no_libc_bulk_routines() {
    find "$build_directory" -name '*.plain.o' -exec nm -uA {} + >undefined
    assert_no_match "measured code calls no bulk routine of libc" \
        ' (mem|str[clnrs]|bcmp|qsort|malloc)[a-z]*$' undefined
}

run_tests "$@"
