#!/usr/bin/env bash
# The effect of each of frontier's mechanisms on whole programs.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# A burst of garbage enables the barrier, and a long loop of stores follows.
test_adaptive_barrier() {
    cat >stores.js <<'END'
const kept = { count: 0 };
for (let i = 0; i < 20000; i++) kept.last = { i };
for (let i = 0; i < 1000000; i++) kept.count = i;
END
    never=$(measure_field instructions_mutator --gc frontier,barrier=never stores.js)
    adaptive=$(measure_field instructions_mutator --gc frontier stores.js)
    always=$(measure_field instructions_mutator --gc frontier,barrier=always stores.js)
    assert_compare "the adaptive barrier costs more than no barrier" "$adaptive" -gt "$never"
    assert_compare "the adaptive barrier costs under 1/8 of the permanent one" \
        $((8 * (adaptive - never))) -lt $((always - never))
}

# A long-lived list and a stream of garbage.
test_promotion() {
    cat >stable.js <<'END'
let list = null;
for (let i = 0; i < 30000; i++) list = { list };
for (let i = 0; i < 1000000; i++) globalThis.last = { i };
END
    assert_compare "promotion more than halves instructions_mark" \
        $((2 * $(measure_field instructions_mark --gc frontier stable.js))) -lt \
        "$(measure_field instructions_mark --gc frontier,promote=off stable.js)"
}

# Each list lives long enough to be promoted, and then dies.
test_promoted_garbage() {
    cat >phases.js <<'END'
for (let phase = gclab.size('phases', 40, 4); phase > 0; phase--) {
  let list = null;
  for (let i = 0; i < 20000; i++) list = { list };
  for (let i = 0; i < 150000; i++) globalThis.last = { list };
}
END
    assert_compare "frontier's peak_bytes is at most 10% above minor's" \
        "$(measure_field peak_bytes --gc frontier phases.js)" -le \
        $((11 * $(measure_field peak_bytes --gc minor phases.js) / 10))
}

# A list that grows without bound, at a low and at a high rate of garbage.
test_growing_live_set() {
    cat >history.js <<'END'
let history = null;
for (let i = 0; i < 500000; i++) {
  for (let k = gclab.size('garbage', 8, 1); k > 0; k--) globalThis.last = { i, k };
  history = { history, i };
}
END
    for workload in history.js,garbage=2 history.js,garbage=8; do
        assert_compare "frontier's instructions_gc on $workload is at most 20% above minor's" \
            "$(measure_field instructions_gc --gc frontier $workload)" -le \
            $((6 * $(measure_field instructions_gc --gc minor $workload) / 5))
    done
}

# The stores dirty every card between two collections, which must increase the headroom.
test_dirty_cards() {
    cat >scatter.js <<'END'
const items = Array.from({ length: 30000 }, (_, i) => ({ i, parts: [i] }));
for (let i = 0, x = 1; i < 1500000; i++) {
  x = (x * 16807) % 2147483647;
  items[x % 30000].i = { x }.x;
}
END
    assert_compare "frontier's instructions_gc is at most twice minor's" \
        "$(measure_field instructions_gc --gc frontier,keep-room=off scatter.js)" -le \
        $((2 * $(measure_field instructions_gc --gc minor scatter.js)))
}

# A queue's garbage is contiguous.
test_sweeping() {
    queue=cycles,live=1000,rings=10000
    assert_compare "sweeping reduces a queue's moved_bytes to under 1/8" \
        $((8 * $(measure_field moved_bytes --gc frontier $queue))) -lt \
        "$(measure_field moved_bytes --gc frontier,sweep=off $queue)"
    for workload in $queue splay,nodes=200,rounds=20 fragment,elements=20000 pi-like,rounds=20; do
        assert_success "frontier's holes pass the check on $workload" gclab check --gc frontier --mode plain "$workload"
    done
}

test_sealed_heap() {
    for spec in frontier frontier,barrier=always,least-headroom=4K frontier,barrier=never,keep-room=off; do
        assert_success "$spec passes the check mode sealed" gclab check --effort 30 --gc $spec --mode sealed
    done
}

# Growing the arena would make the page allocator copy it.
test_page_peak_under_a_budget() {
    assert_compare "frontier's peak_pages_bytes is within 5% of the budget" \
        "$(measure_field peak_pages_bytes --counter none --gc frontier --heap 3615744 splay,nodes=500,rounds=5)" \
        -le $((3615744 * 21 / 20))
}

run_tests "$@"
