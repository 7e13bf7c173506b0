#!/usr/bin/env bash
# YAML's aliases, merge keys, nulls, block scalars and tags in experiment files.
# shellcheck source=tests/scheduler/lib.sh
source "$(dirname "$0")/../scheduler/lib.sh"
disable_gnuplot

create_fixtures() {
    echo 'print(1)' >tiny.js
}

# write_experiment LINE...: writes experiment.yaml, which has one seed of tiny.js.
write_experiment() {
    printf '%s\n' 'workloads: tiny.js' 'seeds: 1' "$@" >experiment.yaml
}

# run_experiment LINE...
run_experiment() {
    write_experiment "$@"
    assert_status 0 gclab experiment experiment.yaml -o out
}

# assert_experiment_rejected MESSAGE LINE...
assert_experiment_rejected() {
    write_experiment "${@:2}"
    assert_rejected "$1" run_with_limits experiment experiment.yaml --dry-run
}

test_aliased_list_takes_the_key_of_the_alias() {
    run_experiment 'arms:' \
        '- {name: a, gc: minor, cap: &sizes [8M, 16M]}' \
        '- {name: b, gc: minor, heap: *sizes}' \
        '- {name: c, gc: minor, options: {growth: &factors [3, 4]}}' \
        '- {name: d, gc: minor, options: {full-every: *factors}}'
    assert_json "an aliased list of sizes sets the budget" \
        '.[:4] | map([.arm, .cap_bytes, .heap_bytes]) == [["a,cap=8M", 8388608, null],
            ["a,cap=16M", 16777216, null], ["b,heap=8M", null, 8388608],
            ["b,heap=16M", null, 16777216]]' out/results.jsonl
    assert_json "an aliased list of values sets its own option" \
        '.[7].gc | test(",full-every=4,.*,growth=2,")' out/results.jsonl
    assert_experiment_rejected "heap-factors must be a number" 'arms: &all [minor]' 'heap-factors: *all'
}

test_merge_key_precedence() {
    run_experiment 'arms:' \
        '- &first {name: a, gc: cheney, padding: 8}' \
        '- &second {name: b, gc: compact, padding: 16, cap: 8M}' \
        '- {name: c, <<: [*first, *second]}' \
        '- {<<: *second, name: d, padding: 24}'
    assert_json "explicit keys override merged ones, and an earlier map a later one" \
        'map([.arm, (.gc | split(",")[0]), .padding_bytes, .cap_bytes]) == [["a", "cheney", 8, null],
            ["b", "compact", 16, 8388608], ["c", "cheney", 8, 8388608],
            ["d", "compact", 24, 8388608]]' out/results.jsonl
}

test_invalid_merge_keys() {
    assert_experiment_rejected "'<<' takes a map" 'arms: {<<: minor}'
    assert_experiment_rejected "unknown key '<<'" 'arms: {gc: minor, "<<": {cap: 8M}}'
    assert_experiment_rejected "'<<' was already given" 'arms: {<<: {gc: minor}, <<: {cap: 8M}}'
    assert_experiment_rejected "merges more than 20000 keys" "a: &a {$(seq -s, -f 'k%g: 1' 1000)}" \
        "b: {<<: [$(printf '*a,%.0s' {1..50000})]}"
}

test_null_is_an_absent_key() {
    run_experiment 'arms: {gc: minor, name: null, options: ~}' 'title: null' 'question: ~' \
        'rule: NULL' 'cap: Null'
    assert_json "null is not text" '.[0] | .title == null and .question == null' out/plan.json
    assert_json "null gives the default" '.[0] | .arm == "minor" and .cap_bytes == null' out/results.jsonl
    write_experiment 'arms: minor' 'heap-factors: [1, 2]' 'quick: {heap-factors: null}'
    assert_output_contains "3 runs" gclab experiment experiment.yaml --quick --dry-run
}

test_quoted_or_tagged_null_is_text() {
    run_experiment 'arms: minor' 'title: "null"' 'question: !!str ~'
    assert_json "the strings are kept" '.[0] | .title == "null" and .question == "~"' out/plan.json
}

test_invalid_nulls() {
    assert_experiment_rejected "'cap: null' is ambiguous in arms" 'cap: 8M' 'arms: {gc: minor, cap: ~}'
    assert_experiment_rejected "arms cannot be null" 'arms: [minor, null]'
    assert_experiment_rejected "'arms' is missing" 'arms: null'
    assert_experiment_rejected "'cap' was already given" 'arms: minor' 'cap: ~' 'cap: 8M'
    assert_experiment_rejected "unknown key 'capp'" 'arms: minor' 'capp: ~'
}

test_block_scalars_have_no_final_line_break() {
    run_experiment 'arms: |' '  minor' 'margin: >+' '  2%' '' 'rule: >' '  instructions' '  < -2%'
    assert_json "the values are read" '.[0].rule == ["instructions < -2%"]' out/plan.json
    assert_equal "the arm's name" minor "$(get_field arm out/results.jsonl)"
}

test_text_is_never_dropped() {
    assert_experiment_rejected "experiment.yaml:3: the string that starts 'minor' contains a NUL" \
        'arms: "minor\0,growth=3"'
    assert_experiment_rejected "contains a NUL" '"arms\x00x": minor'
    assert_experiment_rejected "unknown YAML tag '!not'" 'arms: minor' 'control: !not true'
}

test_arm_with_the_name_of_the_control() {
    assert_experiment_rejected "the control is named 'minor (A/A)', and so is an arm" \
        'arms: [minor, {name: minor (A/A), gc: cards}]' 'control: true'
}

test_list_shows_record_aliases() {
    assert_output_contains "aliases: D2040, D18" gclab list records
}

run_tests "$@"
