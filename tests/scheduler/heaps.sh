#!/usr/bin/env bash
# minheap on real runs, and the heap-size sweeps that are based on it.
# shellcheck source=tests/scheduler/lib.sh
source "$(dirname "$0")/lib.sh"
disable_gnuplot

create_fixtures() {
    cat >keeps.js <<'END'
globalThis.kept = [];
for (let i = 0; i < 10000; i++) globalThis.kept.push({ a: i, b: i });
print(globalThis.kept.length);
END
}

# find_minheap ARGUMENT...: prints compact's minheap on one seed.
find_minheap() {
    gclab minheap --gc compact --runs 1 -o found "$@" >/dev/null
    get_field minheap_bytes found/minheap.jsonl
}

# Writes a script that has keeps.js's live size if it can, and otherwise frees it and continues.
# The argument is the expression that it prints.
write_recovering_script() {
    cat <<END
globalThis.kept = [];
try {
  for (let i = 0; i < 10000; i++) globalThis.kept.push({ a: i, b: i });
} catch {
  globalThis.kept = [];
}
print($1);
END
}

test_minheap_search() {
    write_recovering_script kept.length >catches-error.js
    search=(minheap --gc compact --gc cheney --runs 1 -o found keeps.js catches-error.js)
    assert_output_contains "smallest pass" gclab "${search[@]}"
    mapfile -t minheap < <(get_field minheap_bytes found/minheap.jsonl)
    assert_output_contains 10000 gclab run --gc compact --heap "${minheap[0]}" keeps.js
    assert_status 1 gclab run --gc compact --heap $((minheap[0] - 1024)) keeps.js
    assert_compare "cheney's minheap is over 25% above compact's" "${minheap[1]}" -gt $((minheap[0] * 5 / 4))
    assert_compare "a run that catches the out-of-memory error does not pass" "${minheap[2]}" -gt $((minheap[0] * 9 / 10))
    assert_json "such a run is not counted in wrong_answers" '.[2].wrong_answers == 0' found/minheap.jsonl
    cp found/probes.jsonl probes
    assert_output_contains "smallest pass" gclab "${search[@]}"
    assert_success "a repeated search runs no new probe" cmp probes found/probes.jsonl
}

test_caught_error_with_unchanged_output() {
    write_recovering_script "'done'" >silent.js
    required=$(find_minheap keeps.js)
    assert_compare "a caught error does not pass" "$(find_minheap silent.js)" -gt $((required * 9 / 10))
    assert_compare "an expected error passes" "$(find_minheap --expect-out-of-memory silent.js)" -lt $((required * 3 / 4))
}

test_expected_error_with_changed_output() {
    write_recovering_script kept.length >reports.js
    required=$(find_minheap keeps.js)
    assert_compare "a wrong answer does not pass" "$(find_minheap --expect-out-of-memory reports.js)" -gt $((required * 9 / 10))
    assert_json "it is counted" '.[0].wrong_answers > 0' found/minheap.jsonl
}

test_caught_error_fails_a_shard() {
    echo 'try { for (const all = []; ; ) all.push({}); } catch {}' >fills.js
    job=(compare --gc compact --runs 1 --heap 2M --shard 1/2 -o shard fills.js)
    assert_status 1 gclab "${job[@]}"
    assert_json "the error was caught" '.[0] | .status == "ok" and .out_of_memory_errors > 0' shard/results.jsonl
    assert_output_contains "0 failed" gclab "${job[@]}" --expect-out-of-memory
}

test_output_that_observes_collection_is_not_compared() {
    { cat keeps.js && echo 'print(gclab.stats().collections_full, gclab.stats().moved_bytes);'; } >observes.js
    required=$(find_minheap keeps.js)
    assert_compare "the minheap is that of the live data" "$(find_minheap observes.js)" -lt $((required * 11 / 10))
    assert_json "the outputs differ between budgets" \
        'map(select(.observes_collection and .status == "ok").output_hash) | unique | length > 1' found/probes.jsonl
}

test_minheap_errors() {
    echo 'throw 1' >throws.js
    assert_status 1 gclab minheap throws.js
    assert_rejected "'minor,growth=3' has no minheap" gclab minheap --gc minor,growth=3 keeps.js
}

test_long_names() {
    script=$(printf 'é%.0s' {1..110}).js
    arm=minor,full-every=16,first-full=off,full-before-growth=off,promote=on,capacity-growth=1.5,capacity-stop=off
    echo 'print(1)' >"$script"
    for command in minheap "compare -o wide" "compare --dry-run"; do
        read -ra argv <<<"$command"
        assert_status 0 gclab "${argv[@]}" --gc minor --gc $arm --runs 1 "$script"
        assert_match "$command prints a table" . "$stdout_file"
        assert_compare "the output of $command fits in 100 columns" "$(LC_ALL=C.UTF-8 wc -L <"$stdout_file")" -le 100
    done
}

test_sweep() {
    assert_output_contains keeps.js gclab compare --gc compact --gc cheney --heap-factors 4,1 --runs 2 -o sweep keeps.js
    mapfile -t budgets < <(get_field heap_bytes sweep/results.jsonl | uniq)
    assert_equal "all arms have the same two budgets, in the ratio 1:4" "2 $((4 * budgets[0]))" "${#budgets[@]} ${budgets[1]}"
    assert_equal "a sweep records out-of-memory runs" "6 ok;2 out-of-memory;" "$(count_values status sweep)"
}

# The file size limit stops the experiment before it sorts its rows.
test_sweep_order() {
    printf 'arms: compact\nworkloads: {run: keeps.js, minheap: 2M}\nseeds: 1\nheap-factors: [1, 2, 3, 4, 5]\n' >order.yaml
    assert_status 1 run_with_file_limit 9 experiment order.yaml -j 1 -o order
    assert_json "the extreme and the middle heap factors run first" 'map(.heap_factor) == [1, 5, 3]' <(head -3 order/results.jsonl)
}

run_tests "$@"
