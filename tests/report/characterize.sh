#!/usr/bin/env bash
# gclab characterize, on programs whose statistics are known.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# Each iteration of ring.js allocates one 32-byte object, and stores it into an old array. An object
# lives for 1.5 MiB of allocation, so half of those that are 1 to 2 MiB old are reachable.
create_fixtures() {
    cat >ring.js <<'END'
const ring = new Array(49152).fill(0);
for (let i = 0; i < gclab.size('objects', 400000, 10); i++) ring[i % 49152] = { a: i, b: i };
END
    echo 'let sum = 0; for (let i = 0; i < 1000; i++) sum += i;' >idle.js
    echo 'throw new Error("broken");' >broken.js
    assert_status 1 gclab characterize --gc compact -o out ring.js ring.js,objects=420000 idle.js broken.js
    jq -Rsc 'split("\n") | map(split(",")) | [.[0], .[1]] | transpose
        | map({key: .[0], value: (.[1] | tonumber? // .)}) | from_entries' out/characterization.csv >ring.json
}

test_known_values() {
    gclab run --gc compact --stats row.json ring.js
    assert_json "the cells are 32 bytes" '.[0] | .median_cell_bytes == 32 and .mean_cell_bytes < 34' ring.json
    assert_json "the ring and its objects are live" '.[0].live_mib | . > 1.875 + 0.3 and . < 1.875 + 0.6' ring.json
    assert_json "the minheap is a little above that" '.[0] | .minheap_mib / .live_mib | . > 1 and . < 1.25' ring.json
    assert_json "about half survive" '.[0].survival_percent | . > 40 and . < 60' ring.json
    assert_json "filling stores each slot once, and the loop stores once for each object" \
        '.[0].stores_per_1000_instructions * .[1].instructions_mutator / 1000 - 449152 | fabs < 100' ring.json row.json
    assert_json "the loop's stores are old to young, except while the ring is in the first nursery" \
        '.[0].old_to_young_stores_per_1000_instructions * .[1].instructions_mutator / 1000
         - (400000 - (1048576 - 49152 * 8) / 32) | fabs < 100' ring.json row.json
    assert_json "the collector's share is the row's" \
        '.[0].collector_percent - 100 * .[1].instructions_gc / .[1].instructions | fabs < 0.001' ring.json row.json
    assert_json "a tight heap costs more" '.[0].tight_heap_percent > 20' ring.json
}

test_remarks() {
    assert_match "a program without a collection is pointed out" '^idle.js,.*hardly collects' out/characterization.csv
    assert_match "so is a near duplicate" '420000.*nearly duplicates ring.js' out/characterization.csv
    assert_match "a failure has its cause" '^broken.js,,,.*exception: .*broken' out/characterization.csv
    assert_contains "the page has the plot" "characterization.svg" out/characterization.md
}

test_resuming() {
    cp out/probes.jsonl before.jsonl
    assert_success "a subset succeeds" gclab characterize --gc compact -o out ring.js
    assert_success "and makes no run" cmp before.jsonl out/probes.jsonl
}

run_tests "$@"
