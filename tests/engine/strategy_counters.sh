#!/usr/bin/env bash
# The counters that a strategy declares.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
skip_with_sanitizers

# mine.c is `compact` with counters of its own.
#
# Before its last two minor collections, stores.js makes 300 stores into 200 slots of 100 old
# objects. It allocates 200 objects of 24 bytes, of which 100 survive.
create_fixtures() {
    cat >stores.js <<'END'
const sources = Array.from({length: 100}, () => ({a: null, b: null}));
function storeObjects(sources) {
    for (let i = 0; i < sources.length; i++) {
        sources[i].a = {value: i};
        sources[i].a = sources[i].b = {value: i};
    }
}
storeObjects(sources);
gclab.seal();
gclab.minor();
storeObjects(sources);
gclab.minor();
gclab.minor();
END
    echo 'for (let i = 0; i < 30000; i++) globalThis.last = [i, i];' >churn.js
    sed -e '/^const Strategy/i #include "wrapper.h"' -e 's/\.refill = .*/.refill = refill_bump, COUNTERS/' \
        "$top_srcdir/strategies/compact.c" >mine.c
    cat >wrapper.h <<'END'
static uint64_t get_length(UNUSED const void *state) { return bump_space_length(); }
static uint64_t get_full_count(UNUSED const void *state) { return heap.counters.collections_full; }
static const StrategyCounter counters[] = {
    {"refills", "three times the refills", .kind = COUNTER_TOTAL},
    {"length_bytes", "the arena's length", COUNTER_LEVEL, .read = get_length},
    {"collections", "full collections", COUNTER_TOTAL, .read = get_full_count},
    {},
};
#define COUNTERS .counters = counters,
static HeapStatus refill_bump(Bump *bump, uint32_t size) {
    strategy_counter_add(0, 3);
    return bump_space_refill(bump, size);
}
END
}

test_counting_is_free() {
    gclab run --gc ./mine.c --stats exact.json churn.js
    gclab run --gc ./mine.c --counter callgrind --stats callgrind.json churn.js
    sed -i -e '/strategy_counter_add/d' -e 's/ .counters = counters,//' wrapper.h
    gclab run --gc ./mine.c --stats without.json churn.js
    assert_json "both instruction counters ignore the additions" \
        '(map(.instructions) | unique | length) == 1 and .[0].gc_refills > 0 and .[0].gc_refills % 3 == 0
         and .[0].gc_refills == .[1].gc_refills and .[2].gc_refills == null' exact.json callgrind.json without.json
}

test_row_and_pause_log() {
    echo 'gc(); gc();' >prelude.js
    gclab run --gc ./mine.c --prelude prelude.js --pause-log pauses.jsonl --stats row.json churn.js
    assert_json "a total excludes start-up" '.[0] | .gc_collections == .collections_full and .gc_collections > 1' row.json
    assert_json "the log has each pause's increase" 'all(.gc_collections == 1)' pauses.jsonl
    assert_equal "the row has a level's maximum" "$(jq -s 'map(.gc_length_bytes) | max' pauses.jsonl)" \
        "$(get_field gc_length_bytes row.json)"
}

test_counters_as_metrics() {
    disable_gnuplot
    local compare=(gclab compare --gc ./mine.c --gc './mine.c,growth=4' --runs 2 --timing off -o out churn.js)
    assert_output_contains "gc_collections" "${compare[@]}" --metrics GC_Collections
    assert_rejected "did you mean gc_refills" "${compare[@]}" --metrics gc_refils
    assert_rejected "the runs of 'none' have no field gc_refills" "${compare[@]}" --gc none --metrics gc_refills
}

# assert_counters SPEC COUNTER=FIRST,SECOND...: the values in the last two pauses of stores.js.
assert_counters() {
    local expected
    gclab run --gc "$1" --pause-log pauses.jsonl --stats row.json stores.js
    for expected in "${@:2}"; do
        assert_equal "gc_${expected%=*} under $1" "${expected#*=}" \
            "$(get_field "gc_${expected%=*}" pauses.jsonl | tail -n 2 | paste -sd,)"
    done
}

test_built_in_counters() {
    assert_counters minor remembered_slots=200,200
    assert_counters cards,card-size=16 remembered=200,200 scanned_cards=200,200 remembered_slots=200,200
    assert_counters aging promoted_bytes=0,2400 remembered_slots=200,200
    assert_counters frontier,sweep=off promoted_bytes=0,2400 remembered_slots=200,200
    for spec in marksweep immix,sticky gencopy genimmix; do
        assert_counters "$spec" promoted_bytes=2400,0 remembered=100,0 barrier_slow_paths=100,0
    done
    for spec in rc gencopy,barrier=field; do
        assert_counters "$spec" promoted_bytes=2400,0 remembered=200,0 barrier_slow_paths=200,0
    done
    assert_counters gencopy,barrier=card promoted_bytes=2400,0 barrier_slow_paths=0,0
    assert_json "the stores dirty 7 or 8 cards: the objects take 3,200 bytes" \
        '(.[-2].gc_remembered | . == 7 or . == 8) and .[-1].gc_remembered == 0' pauses.jsonl
    assert_counters gencopy,promotion-age=2 promoted_bytes=0,2400
    assert_equal "the row has the sum of the minor increases" 2400 "$(get_field gc_promoted_bytes row.json)"
}

test_minor_increase_in_full_pause() {
    echo 'const kept = []; for (let i = 0; i < 100000; i++) kept.push([i]);' >keep.js
    gclab run --gc aging,full-before-growth,divisor=1 --pause-log pauses.jsonl keep.js
    assert_json "a minor collection is counted if a full one follows in its pause" \
        'any(.kind == "full" and .gc_promoted_bytes > 0)' pauses.jsonl
}

# shellcheck disable=SC2016 # the backquotes are Markdown's
test_tutorial_counters() {
    local page=$top_srcdir/docs/writing-a-strategy.md
    sed -n '/^enum { OVERFLOW_COUNTER/,/^};/p' "$page" >counters.h
    sed -n '/^\/\* generations.c/,/^```/{/^```/!p}' "$page" |
        sed -e '/^const Strategy/i #include "counters.h"' -e '/\.state_size/i .counters = counters,' >generations.c
    assert_counters ./generations.c promoted_bytes=2400,0 remembered=100,0 barrier_slow_paths=100,0 overflows=0,0
}

test_counter_in_formula() {
    disable_gnuplot
    mkdir record
    cp stores.js record
    cat >record/experiment.yaml <<'END'
arms: [{name: object, gc: gencopy}, {name: field, gc: "gencopy,barrier=field"}]
workloads: stores.js
seeds: 2
END
    cat >record/record.yaml <<'END'
title: Remembered sets
margin: 1%
claims: [{name: size, text: x, ratio: "mean(gc_remembered[field]) / mean(gc_remembered)", hypothesis: 2}]
END
    gclab reproduce ./record -o out >/dev/null 2>&1
    assert_equal "the ratio of logged slots to logged cells" 2 "$(get_field measured out/verdicts.jsonl)"
}

test_invalid_declarations() {
    sed -i 's/"refills"/"Refills!"/' wrapper.h
    assert_rejected "lower-case letters" gclab run --gc ./mine.c churn.js
}

run_tests "$@"
