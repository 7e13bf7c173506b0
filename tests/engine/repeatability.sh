#!/usr/bin/env bash
# A measurement depends on the program, the strategy and the seed, and on nothing else.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
skip_with_sanitizers
nested_directory=a/deeply/nested/directory

create_fixtures() {
    mkdir -p $nested_directory
    cat >locals.js <<'END'
(function (rounds) {
    let sum = 0;
    for (let i = 0; i < rounds; i++) sum = (sum + i * 3) % 1000;
})(gclab.size('rounds', 0, 0));
END
    cat >stores.js <<'END'
(function (rounds, source, value) {
    for (let i = 0; i < rounds; i++) source.field = value;
})(gclab.size('rounds', 0, 0), {field: null}, {});
END
}

test_environment_has_no_effect() {
    mapfile -t variables < <(seq -f 'VARIABLE_%g=some text' 300)
    for strategy in $(list_strategies); do
        for workload in pi-like,small json,small; do
            command=("$GCLAB" run --gc "$strategy" --seed 3 "$workload" --stats)
            env -i "${command[@]}" first.json >/dev/null
            env -C $nested_directory "${variables[@]}" LC_ALL=C.UTF-8 TZ=Asia/Tokyo \
                MALLOC_CONF=retain:true MALLOC_PERTURB_=85 "${command[@]}" "$PWD/second.json" >/dev/null
            assert_json "$workload under $strategy succeeds with the same row in both environments" \
                'map(del(.seconds, .peak_rss_bytes)) | .[0].status == "ok" and .[0] == .[1]' first.json second.json
        done
    done
}

test_closed_standard_input() {
    gclab run --stats open.json stores.js
    assert_success "a run succeeds with standard input closed" eval 'gclab run --stats closed.json stores.js <&-'
    assert_equal "closing standard input does not change the row" "$(get_exact_fields open.json)" "$(get_exact_fields closed.json)"
}

test_script_directory_has_no_effect() {
    cp stores.js $nested_directory
    assert_equal "image_hash does not depend on the script's directory" "$(measure_field image_hash stores.js)" \
        "$(measure_field image_hash $nested_directory/stores.js)"
}

# measure_loop_cost STRATEGY SCRIPT: the instructions of 10,000 additional rounds.
measure_loop_cost() {
    echo $(($(measure_field instructions --gc "$1" "$2,rounds=20000") -
        $(measure_field instructions --gc "$1" "$2,rounds=10000")))
}

test_mutator_cost() {
    expected=$(measure_loop_cost none locals.js)
    assert_compare "a round costs at least 5 instructions" "$expected" -ge 50000
    for strategy in $(list_strategies); do
        assert_equal "a loop over locals costs the same under $strategy as under none" "$expected" \
            "$(measure_loop_cost "$strategy" locals.js)"
    done
}

test_barrier_cost() {
    without_barrier=$(measure_loop_cost minor stores.js)
    assert_equal "stores cost the same under minor as under none" "$(measure_loop_cost none stores.js)" "$without_barrier"
    assert_compare "stores cost more with a card barrier" "$(measure_loop_cost cards stores.js)" -gt "$without_barrier"
}

test_seed() {
    gclab run --stats default.json json,small >/dev/null
    gclab run --stats seeded.json --seed 9 json,small >/dev/null
    for name in output_hash fuel allocated_bytes; do
        assert_equal "$name does not depend on the seed" "$(get_field $name default.json)" "$(get_field $name seeded.json)"
    done
    assert_equal "ballast_bytes of --perturb pad" 9000 "$(measure_field ballast_bytes --seed 9 --perturb pad json,small)"
    assert_not_equal "image_hash depends on the seed" "$(measure_field image_hash --seed 1 json,small)" \
        "$(measure_field image_hash --seed 2 json,small)"
}

test_verification_is_not_counted() {
    assert_equal "--verify does not change instructions" "$(measure_field instructions --stress 2000 splay,small)" \
        "$(measure_field instructions --stress 2000 --verify splay,small)"
}

test_rss_excludes_parent() {
    echo 'globalThis.kept = new Float64Array(8e6).fill(1)' >large.js
    large_rss=$(measure_field peak_rss_bytes large.js)
    assert_compare "peak_rss_bytes includes the heap" "$large_rss" -gt 64000000
    # shellcheck disable=SC2034 # it only increases the RSS of this shell
    printf -v ballast '%*s' 70000000 ''
    assert_compare "peak_rss_bytes excludes the parent shell's memory" \
        "$(measure_field peak_rss_bytes locals.js)" -lt $((large_rss - 50000000))
}

run_tests "$@"
