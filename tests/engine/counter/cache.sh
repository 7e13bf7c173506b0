#!/usr/bin/env bash
# The cache simulation of the callgrind counter.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../../lib.sh"
skip_with_sanitizers

# Reads 256 KiB, which is 4,096 lines, eight times.
create_fixtures() {
    cat >scan.js <<'END'
const bytes = new Uint8Array(262144);
let sum = 0;
for (let pass = 0; pass < 8; pass++) {
  for (let i = 0; i < bytes.length; i += 64) sum += bytes[i];
  gclab.minor();
}
END
}

test_misses_follow_the_geometry() {
    gclab run --gc minor --counter callgrind --cache 32K:8:64,4M:16:64 --stats small.json scan.js
    gclab run --gc minor --counter callgrind --cache '2M:8:64, 4M:16:64' --stats large.json scan.js
    assert_json "each pass misses a small first level, and only the allocation misses the last" \
        '.[0] | (.cache_l1_misses_mutator / 4096 | . >= 9 and . < 10) and .cache_ll_misses_mutator < 6000' small.json
    assert_json "a first level that holds the array misses once, whatever is read between the passes" \
        '.[0].cache_l1_misses_mutator < 6000' large.json
    assert_json "the parts add up" '.[0] | .cache_accesses_mark > 0 and
        .cache_accesses == .cache_accesses_mutator + .cache_accesses_gc' small.json
}

test_invalid_options() {
    local run=(gclab run --counter callgrind scan.js)
    assert_rejected "needs --counter callgrind" gclab run --cache 32K:8:64,1M:16:64 scan.js
    assert_rejected "needs --counter pmu" "${run[@]}" --events cycles
    assert_rejected "the first and the last level" "${run[@]}" --cache 32K:8:64
    assert_rejected "must be a power of two" "${run[@]}" --cache 48K:8:64,1M:16:64
    assert_rejected "SIZE:WAYS:LINE" "${run[@]}" --cache 32K:0:64,1M:16:64
    assert_rejected "would both be the field pmu_a_b" gclab run --counter pmu --events A:B,a-b scan.js
    assert_rejected "did you mean cache_ll_misses_gc" gclab compare -n --gc minor --counter callgrind \
        --cache 32K:8:64,1M:16:64 --metrics cache_ll_miss_gc scan.js
}

run_tests "$@"
