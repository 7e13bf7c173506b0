#!/usr/bin/env bash
# Profiles: their files, their part in a run's identity, and the effect of each setting.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# measure_with SETTINGS FIELD ARGUMENT...: the field of an uncounted run under these settings.
measure_with() {
    measure_field "$2" --counter none --profile "name=test,$1" "${@:3}"
}

# assert_change SETTINGS FIELD MIN MAX SCRIPT: the settings change the field by MIN to MAX bytes.
assert_change() {
    echo "$5" >script.js
    local before after
    before=$(measure_with '' "$2" script.js)
    after=$(measure_with "$1" "$2" script.js)
    assert_compare "$1 changes $2 by at least $3" $((after - before)) -ge "$3"
    assert_compare "$1 changes $2 by at most $4" $((after - before)) -le "$4"
}

# assert_extra_allocation SETTINGS BYTES EXPRESSION: each evaluation allocates BYTES more.
assert_extra_allocation() {
    assert_change "$1" allocated_bytes $((1000 * $2 - 500)) $((1000 * $2 + 500)) \
        "var text = 'ab,'.padEnd(1000, 'c'), value; for (var i = 0; i < 1000; i++) value = $3;"
}

test_allocation_settings() {
    assert_extra_allocation object-padding=24 24 '({ i })'
    assert_extra_allocation min-object-capacity=4 24 '({ i })'
    # Three spare slots, and outgrown stores of two and four.
    assert_extra_allocation min-object-capacity=2 104 '({ a: i, b: i, c: i, d: i, e: i })'
    assert_extra_allocation array-padding=16 48 '[[i], [1, 2]]'
    assert_extra_allocation min-array-capacity=8 32 '[].push(i)'
    assert_extra_allocation constant-arrays=copied 24 '[1, 2]'
    # Vectors of 1, 4 and 8 slots replace one of 5.
    assert_extra_allocation array-results=grown 80 '[1, 2, 3, 4, 5].slice()'
    assert_extra_allocation min-slice-length=1K 504 'text.slice(0, 512)'
    assert_extra_allocation unit-strings=allocated 48 "JSON.parse('\"a\"') && text.charAt(1)"
    # shellcheck disable=SC2016 # a JavaScript template
    assert_extra_allocation templates=pairwise 24 '`a${i}b`'
    assert_extra_allocation split-scratch=8 -16 "text.split(',')"
    assert_extra_allocation append-buffers=eager 2032 "text + 'abcd' + 'efgh'"
}

test_retention_settings() {
    assert_change dead-locals=retained live_bytes 100000 100500 \
        "{ const text = 'x'.repeat(100000); } gc();"
    assert_change array-capacity=retained live_bytes 65000 80100 \
        "var list = Array(10000).fill(0); while (list.length > 10) list.pop(); gc();"
    assert_change repeat-rope-length=4K live_bytes -100000 -99000 \
        "var text = 'x'.repeat(100000); gc();"
    assert_change json-callbacks=concatenated live_bytes 200000 500000 \
        "JSON.stringify(Array(10000).fill(1.5), (key, value) => (key === '9999' && gc(), value));"
    assert_change join-scratch=100 peak_bytes 1000000 1000000 "Array(10000).fill(1).join();"
    echo 'gc();' >collect.js
    assert_compare "startup-heap is live" "$(measure_with startup-heap=2M live_bytes collect.js)" \
        -ge $((2 * 1024 * 1024 - 32768))
}

test_host_settings() {
    local field
    for field in peak_{dlmalloc,pages,jemalloc}_bytes; do
        assert_change initial-memory=128K "$field" 131072 131072 ''
    done
    assert_change initial-memory=128K,bytes-before-arena=1M peak_bytes 0 0 ''
    assert_change bytes-before-arena=1M peak_pages_bytes $((1 << 20)) $((1 << 20)) ''
    assert_change bytes-after-arena=1M peak_pages_bytes $((1 << 20)) $((1 << 20)) ''
    assert_equal "base-image sets the first arena" $((4096 * 1024 + 256 * 1024)) \
        $(($(measure_with base-image=2M peak_bytes script.js) / 1024 * 1024))
}

test_padding_adds_to_the_profile() {
    assert_equal "allocated_bytes" "$(measure_with object-padding=24 allocated_bytes props,small)" \
        "$(measure_with object-padding=8 allocated_bytes --padding 16 props,small)"
}

test_pad_follows_repeat() {
    echo 'gc();' >collect.js
    local flat rope
    flat=$(measure_with '' live_bytes --perturb pad --seed 20 collect.js)
    rope=$(measure_with repeat-rope-length=4K live_bytes --perturb pad --seed 20 collect.js)
    assert_compare "the rope keeps under 500 of 20,000 bytes" $((flat - rope)) -gt 19500
}

test_empty_profile_changes_no_count() {
    assert_equal "instructions" "$(measure_field instructions pi-like,small)" \
        "$(measure_field instructions --profile name=empty pi-like,small)"
}

# Prints the number of distinct dlmalloc peaks of runs that differ only in the host's layout.
count_layout_peaks() {
    echo 'var list = []; while (list.length < 100000) list.push(0);' >grow.js
    local seed
    for seed in 1 2 3 4; do
        measure_field peak_dlmalloc_bytes --gc none,capacity-growth=1.25 --counter none \
            --ballast-range 1 --garbage-range 1 --seed "$seed" "$@" grow.js
    done | sort -u | wc -l
}

test_scaled_varies_the_host_layout() {
    assert_compare "distinct peaks" "$(count_layout_peaks)" -gt 1
    assert_equal "distinct peaks under a profile with blocks" 1 \
        "$(count_layout_peaks --profile name=test,bytes-after-arena=320)"
}

test_invalid_profiles() {
    assert_rejected "unknown profile 'dsj'" "$GCLAB" run --profile dsj props,small
    assert_rejected "missing.yaml" "$GCLAB" run --profile missing.yaml props,small
    assert_rejected "did you mean 'dead-locals'" "$GCLAB" run --profile djs,dead-local=on props,small
    assert_rejected "multiple of 8" "$GCLAB" run --profile djs,array-padding=12 props,small
    printf 'object-padding: 8\ndead-locals: maybe\n' >invalid.yaml
    assert_rejected "invalid.yaml:2: profile setting 'dead-locals' must be cleared or retained" \
        "$GCLAB" compare --gc minor --profile invalid.yaml -o out props,small
}

test_identity_is_the_settings() {
    mkdir study
    printf '%s\n' 'arms: [minor, compact]' 'workloads: "props,small"' 'seeds: 1' 'jobs: 1' \
        'perturbation: wide' 'profile: a, b.yaml' >study/experiment.yaml
    echo 'object-padding: 8' >'study/a, b.yaml'
    assert_output_contains "the profile a__b" "$GCLAB" experiment study/experiment.yaml -o out
    assert_json "the rows name the profile" \
        'all(.profile == "a__b" and .profile_settings == "object-padding=8")' out/results.jsonl
    cp out/results.jsonl first.jsonl

    echo 'object-padding: 16' >'study/a, b.yaml'
    assert_output_contains "profile_settings changed" "$GCLAB" experiment study/experiment.yaml -o out
    jq -c 'select(.arm == "minor")' first.jsonl >mixed.jsonl
    jq -c 'select(.arm == "compact")' out/results.jsonl >>mixed.jsonl
    assert_output_contains profile_settings bash -c '! "$@"' - "$GCLAB" report mixed.jsonl

    assert_success "the option overrides the key" \
        "$GCLAB" experiment study/experiment.yaml --profile name=other,object-padding=8 -o out
    assert_equal "another name reuses the rows" "$(jq .run_id first.jsonl | sort)" \
        "$(jq .run_id out/results.jsonl | sort)"

    rm -r study
    local replay
    replay=$(jq -rs 'first.replay' first.jsonl)
    PATH=$build_directory:$PATH bash -c "$replay" | tail -n 1 >replayed.json
    assert_equal "the replay needs no file" "$(jq -s first.image_hash first.jsonl)" \
        "$(jq .image_hash replayed.json)"
}

test_djs_changes_no_result() {
    assert_output_contains "djs  djs at commit" "$GCLAB" list profiles
    local profile script
    profile=$("$GCLAB" profile djs)
    for script in "$top_srcdir"/tests/js/{array,json,language}/*.js; do
        assert_equal "the output of $script" "$("$GCLAB" run "$script" 2>&1 | cksum || true)" \
            "$("$GCLAB" run --profile "$profile" "$script" 2>&1 | cksum || true)"
    done
    assert_success "the heap verifies" "$GCLAB" run --profile djs --verify --stress 50 --slice 500 \
        --restore json-replacer,small
}

test_settings_are_documented() {
    local setting
    "$GCLAB" list profiles | sed -n '/^Every profile/,$s/^  \([a-z-]*\)=.*/\1/p' >settings
    assert_compare "the number of settings" "$(wc -l <settings)" -gt 10
    while read -r setting; do
        assert_contains "the manual has $setting" "\`$setting\`" "$top_srcdir/docs/profiles.md"
    done <settings
}

run_tests "$@"
