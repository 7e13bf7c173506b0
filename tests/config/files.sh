#!/usr/bin/env bash
# Experiment files: every key, equivalent encodings, errors and limits.
# shellcheck source=tests/scheduler/lib.sh
source "$(dirname "$0")/../scheduler/lib.sh"
disable_gnuplot
base=('arms: [minor]' 'workloads: [props]')

create_fixtures() {
    copy_runner_fixtures
    mkdir "données 1"
    cp ./*.js "données 1"
}

test_every_key() {
    assert_output_contains "60 runs" gclab experiment format-1.yaml --dry-run
    assert_output_contains "54 runs" gclab experiment format-1.yaml --dry-run --quick
    assert_output_contains "Format 1: every key" gclab experiment format-1.yaml -o all
    assert_equal "every run succeeds" "60 ok;" "$(count_values status all)"
    assert_equal "the rows per workload" "20 mine,rounds=10;20 mine,rounds=20;20 props;" "$(count_values workload all)"
    assert_equal "the control has its own seeds" "27 5;27 6;3 7;3 8;" "$(count_values seed all)"
    assert_equal "an arm's cap overrides the experiment's" "42 134217728;12 67108864;6 null;" "$(count_values cap_bytes all)"
    assert_json "a combination of options reaches its six runs" 'map(select(.arm == "tuned,growth=3,padding=16" and
        (.gc | test("promote=on.*growth=3,")) and .padding_bytes == 16)) | length == 6' all/results.jsonl
    assert_output_contains "60 of them already in all" gclab experiment format-1.yaml -n -o all
}

# assert_same_plan VARIANT: standard input gives the same dry run as format-1.yaml.
assert_same_plan() {
    cat >"données 1/é.YAML"
    assert_equal "a file with $1 gives the same plan" "$expected_plan" "$(gclab experiment "données 1/é.YAML" -n 2>&1)"
}

test_equivalent_files() {
    expected_plan=$(gclab experiment format-1.yaml -n)
    assert_same_plan CRLF < <(sed 's/$/\r/' format-1.yaml)
    assert_same_plan "a byte-order mark" < <(printf '\xef\xbb\xbf'; cat format-1.yaml)
    assert_same_plan UTF-16 < <(iconv -t UTF-16 format-1.yaml)
    assert_same_plan "blank lines and markers" < <(echo ---; sed G format-1.yaml; echo ---)
    assert_same_plan "keys in capitals" < <(sed -E 's/^[a-z-]+:/\U&/; s/^FIRST-/First_/' format-1.yaml)
}

test_comma_in_file_name() {
    cp churn.js "données 1/a, b.js"
    echo '{arms: "minor,growth=1.5", workloads: "a, b.js,rounds=2"}' >"données 1/comma.yaml"
    assert_output_contains "30 runs" gclab experiment "données 1/comma.yaml" -n
}

# assert_file_rejected MESSAGE LINE...
assert_file_rejected() {
    printf '%b\n' "${@:2}" >bad.yaml
    assert_rejected "$1" run_with_limits experiment bad.yaml -o never
    assert_success "a rejected experiment creates no directory" test ! -e never
}

test_invalid_files() {
    assert_file_rejected "bad.yaml:3: unknown key 'seed'; did you mean 'seeds'" "${base[@]}" 'seed: 3'
    assert_file_rejected "bad.yaml:3: seeds must be a whole number" "${base[@]}" 'seeds: 1,000'
    assert_file_rejected "bad.yaml:3: seeds has no value" "${base[@]}" 'seeds:'
    assert_file_rejected "bad.yaml:3: 'arms' was already given on line 1" "${base[@]}" 'arms: [cards]'
    assert_file_rejected "bad.yaml:3: margin must be a percentage" "${base[@]}" 'margin: 0.5'
    assert_file_rejected "bad.yaml:3: a heap factor must be" "${base[@]}" 'heap-factors: [0]'
    assert_file_rejected "did you mean 'peak_bytes'" "${base[@]}" 'metrics: [peek_bytes]'
    assert_file_rejected "bad.yaml:4: " "${base[@]}" 'rule:' '  - instructions fall'
    assert_file_rejected "not measured with timing switched off" "${base[@]}" 'metrics: [seconds]' 'timing: no'
    assert_file_rejected "give only one" "${base[@]}" 'cap: 8M' 'heap: 8M'
    assert_file_rejected "both set the budget" "${base[@]}" 'heap-factors: 2' 'heap: 8M'
    assert_file_rejected "needs a newer gclab" 'format: 2' 'novelty: 1'
    assert_file_rejected "'workloads' is missing" 'arms: [minor]'
    assert_file_rejected "arms is an empty list" 'arms: []' "${base[1]}"
    assert_file_rejected "did you mean 'cards'" 'arms: [crads]' "${base[1]}"
    assert_file_rejected "did you mean 'props'" "${base[0]}" 'workloads: [porps]'
    assert_file_rejected "given twice" "${base[0]}" 'workloads: [props, props]'
    assert_file_rejected "bad.yaml:6: " "${base[1]}" 'arms:' '- gc: minor' '  options:' '    growth: 3' '    promot: on'
    assert_file_rejected "did you mean 'promote'" "${base[1]}" 'arms: [{gc: minor, options: {promot: on}}]'
    assert_file_rejected "card-size" "${base[1]}" 'arms: [{gc: minor, options: {card-size: 64}}]'
    assert_file_rejected "would be ignored" "${base[1]}" 'arms: ["minor,growth=3"]' 'heap: 8M'
    assert_file_rejected "quotes" "${base[1]}" 'arms: [minor,growth=3]'
    assert_file_rejected "spaces, not tabs" "${base[1]}" 'arms:' '\t- minor'
    assert_file_rejected "bad.yaml:3: " "${base[@]}" 'title: caf\xe9'
    assert_file_rejected "bad.yaml:3: there is a no-break space" "${base[@]}" 'seeds:\xc2\xa05'
    assert_file_rejected "remove the backquotes" '```yaml' "${base[@]}"
    assert_file_rejected "a second document" "${base[@]}" --- "${base[@]}"
    assert_file_rejected "is empty" '# nothing'
}

test_limits() {
    assert_file_rejected "and the limit is 1,000,000" 'arms: [minor, cards]' "${base[1]}" 'seeds: 1000000'
    list="[$(seq -s, 2 99)]"
    assert_file_rejected "more than 1000 arms" "${base[1]}" "arms: {gc: minor, options: {growth: $list, full-every: $list}}"
    assert_file_rejected "nested more than" "arms: $(printf '[%.0s' {1..100000})"
    aliases=('a0: &a0 [x, x]')
    for i in {1..60}; do aliases+=("a$i: &a$i [*a$((i - 1)), *a$((i - 1))]"); done
    assert_file_rejected "unknown key 'a0'" "${aliases[@]}"
    assert_rejected "larger than the limit" run_with_limits experiment /dev/zero -n
}

test_compare_options() {
    assert_rejected "--runs must be a whole number" gclab compare --gc minor --runs many -n
    assert_rejected "-o DIR" gclab compare --gc minor
    assert_output_contains "450 runs" gclab compare --gc minor --gc cards --gc aging --dry-run
    assert_output_contains "minor (2)" gclab compare --gc minor --gc minor --dry-run
}

test_examples() {
    for example in "$top_srcdir"/examples/*.yaml; do
        assert_output_contains " runs" gclab experiment "$example" --dry-run
    done
}

run_tests "$@"
