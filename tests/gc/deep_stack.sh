#!/usr/bin/env bash
# A program that allocates during a deep recursion costs every strategy linear time.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
skip_with_sanitizers

# Each pause costs time in proportion to the stack, so the number of pauses must not also grow with
# the depth. Small fixed intervals make the stack dominate at small depths.
test_cost_is_linear() {
    cat >recurse.js <<'END'
function recurse(depth) {
    if (depth === 0) return 0;
    const width = new Array(60).length + new Array(60).length;
    return recurse(depth - 1) + width;
}
recurse(gclab.size("depth", 15000, 100));
END
    for spec in $(list_strategies) rc,concurrent immix,sticky,nursery=64K rc,nursery=64K,decrement-slice=4K \
        marksweep,nursery=64K,mark-slice=16K,sweep-slice=16K; do
        [[ $spec != none ]] || continue
        gclab run --gc "$spec" --stats shallow.json recurse.js
        gclab run --gc "$spec" --stats deep.json recurse.js,depth=60000
        assert_json "4 times the depth costs $spec under 8 times the instructions_gc and instructions_roots" \
            '.[1].instructions_gc < 8 * .[0].instructions_gc and .[1].instructions_roots < 8 * .[0].instructions_roots' \
            shallow.json deep.json
    done
}

run_tests "$@"
