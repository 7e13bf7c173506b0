#!/usr/bin/env bash
# --perturb scaled: its ranges, its replays, and intervals that hold at nearby sizes.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

create_fixtures() {
    cat >churn.js <<'SCRIPT'
const retained = new Uint8Array(gclab.size('megabytes', 8, 1) << 20);
let length = 0;
for (let i = 0; i < 4000; i++) length += new Uint8Array(8192).length;
print(length + retained.length);
SCRIPT
}

test_ballast_range_follows_the_live_size() {
    local megabytes range
    for megabytes in 4 16; do
        range=$(measure_field ballast_range_bytes --seed 1 churn.js,megabytes=$megabytes)
        assert_compare "the range is over a tenth of the live size" "$range" -gt $((megabytes * 2 ** 20 / 10))
        assert_compare "the range is under a fifth of the live size" "$range" -lt $((megabytes * 2 ** 20 / 5))
    done
    assert_equal "a small program gets the minimum range" 65536 \
        "$(measure_field ballast_range_bytes --seed 1 json,small)"
}

test_budget_scales_garbage_instead_of_ballast() {
    gclab run --stats row.json --seed 1 --heap 20M churn.js,megabytes=16 >/dev/null
    assert_json "the ballast range is minimal under a budget" '.[0].ballast_range_bytes == 65536' row.json
    assert_json "the garbage range is an eighth of the allocation" \
        '.[0] | .garbage_range_bytes == (.allocated_bytes / 8 | floor)' row.json
}

test_arms_share_ranges_and_replays_are_exact() {
    disable_gnuplot
    gclab compare --gc minor --gc immix --runs 8 --timing off -o out churn.js &>/dev/null
    assert_json "each seed has one perturbation under both arms" \
        'map([.seed, .ballast_bytes, .garbage_bytes, .ballast_range_bytes]) | unique | length == 8' \
        out/results.jsonl
    assert_json "eight seeds put ballast in each quarter of the range" \
        'map(4 * .ballast_bytes / .ballast_range_bytes | floor) | unique == [0, 1, 2, 3]' out/results.jsonl
    jq -c 'select(.arm == "immix" and .seed == 5) | del(.arm, .heap_factor, .run_id, .replay, .workload)' \
        out/results.jsonl >stored.json
    local command
    for command in "$(jq -r 'select(.arm == "immix" and .seed == 5).replay' out/results.jsonl)" \
        "gclab run --stats - --gc immix --seed 5 churn.js"; do
        eval "$command" | tail -n 1 | jq -c 'del(.replay, .workload)' >replayed.json
        assert_equal "'$command' repeats the experiment's row" \
            "$(get_exact_fields stored.json | jq -S .)" "$(get_exact_fields replayed.json | jq -S .)"
    done
}

# Seed 5 has a garbage rate of 11%.
test_recurring_garbage_adds_collections_and_nothing_else() {
    local strategy options=(--seed 5 --ballast-range 1 --garbage-range 1)
    gclab run --stats unperturbed.json --gc compact object-alloc >/dev/null
    gclab run --stats perturbed.json --gc compact "${options[@]}" object-alloc >/dev/null
    assert_json "compact collects about 11% more often" \
        '.[1].collections_full / .[0].collections_full | . > 1.05 and . < 1.17' unperturbed.json perturbed.json
    assert_json "allocated_bytes excludes the garbage" \
        '.[0].allocated_bytes == .[1].allocated_bytes' unperturbed.json perturbed.json
    for strategy in $(list_strategies); do
        gclab run --stats - --gc "$strategy" "${options[@]}" --verify json,rows=300 | tail -n 1 >>rows.jsonl
        gclab run --stats - --gc "$strategy" "${options[@]}" --slice 997 --restore json,rows=300 | tail -n 1 >>rows.jsonl
    done
    assert_json "the program's results are the same under every strategy" \
        'map([.output_hash, .graph_hash, .allocated_bytes, .fuel]) | unique | length == 1 and .[0][0] != null' rows.jsonl
    assert_json "slicing and restoring do not move the garbage" \
        'group_by(.gc) | all(.[0].image_hash == .[1].image_hash)' rows.jsonl
}

test_wide_and_pad_keep_their_sizes() {
    gclab run --stats row.json --perturb wide --seed 3 churn.js >/dev/null
    assert_json "wide draws from its fixed ranges" \
        '.[0] | [.ballast_bytes, .ballast_range_bytes, .garbage_range_bytes] == [49233, 65536, 393216]' row.json
    assert_equal "pad keeps 1000 bytes for each seed" 3000 \
        "$(measure_field ballast_bytes --perturb pad --seed 3 churn.js)"
    assert_rejected "need --perturb scaled" gclab run --perturb wide --ballast-range 1M churn.js
}

# The quick form of tests/benchmarks/size_stability.js. These sizes, each about 5% above the last,
# lie on both sides of a step in strbuild's collection schedule.
test_intervals_overlap_at_nearby_sizes() {
    skip_with_sanitizers
    disable_gnuplot
    gclab compare --gc minor --gc frontier --runs 12 --timing off --metrics instructions_gc -o out \
        strbuild,appends={271000,285000,300000,315000} &>/dev/null
    jq -Rn '[inputs | gsub("\"[^\"]*\""; "") | split(",")] | .[0] as $header | .[] |
        select(.[0] == "workload") | [.[$header | index("low"), index("high")] | tonumber]' \
        out/comparisons.csv >intervals.json
    # shellcheck disable=SC2016 # $i is jq's
    assert_json "each interval overlaps that of the next size" \
        'length == 4 and ([range(3) as $i | .[$i][0] <= .[$i + 1][1] and .[$i + 1][0] <= .[$i][1]] | all)' \
        intervals.json
}

run_tests "$@"
