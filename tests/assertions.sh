#!/usr/bin/env bash
# tests/lib.sh fails a test for each kind of error, and passes a correct one.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/lib.sh"

# assert_script_status STATUS CASE-BODY [TOP-LEVEL-CODE]
assert_script_status() {
    printf '%s\n' "source ${top_srcdir@Q}/tests/lib.sh" 'test_case() {' 'assert_equal control 1 1' \
        "$2" 'true' '}' "${3:-}" run_tests >script.sh
    check_status "a test with '$2' '${3:-}'" "$1" bash script.sh
}

# shellcheck disable=SC2016 # the generated script expands these
test_errors_fail() {
    local code
    for code in false 'false | true' '(false; true)' ': "$(false; echo 1)"' 'cat <(false)' \
        ': $((2 * $(true)))' ': "$(echo $((1 / 0)))"' ': "$(echo "$unset_name")"' \
        'value=null; : $((value + 1))' ': "$(sh -c "echo 1; kill -KILL \$\$")"' 'exit 0'; do
        assert_script_status 1 "$code"
        assert_script_status 1 "" "$code"
    done
    assert_script_status 1 "" 'test_without_assertions() { true; }'
    assert_script_status 1 "" 'unset -f test_case'
    assert_script_status 1 "" 'create_fixtures() { false; }'
    assert_script_status 1 'assert_equal label 1 2; skip_test'
}

test_false_assertions_fail() {
    local code
    for code in 'assert_equal label 1 2' 'assert_equal label "" ""' 'assert_equal label null null' \
        '(assert_equal label 1 2) | cat' 'assert_not_equal label 1 1' 'assert_not_equal label 1 ""' \
        'assert_compare label 2 -lt 1' 'assert_compare label "" -lt 1' 'assert_empty label x' \
        'f() { false; true; }; assert_success label f' 'assert_status 1 true' \
        'assert_output_contains x echo y' 'assert_output_contains x sh -c "echo x; exit 1"' \
        'assert_rejected x sh -c "echo x; exit 2"' 'assert_rejected x sh -c "echo x >&2; exit 1"' \
        'assert_no_match label x absent' 'assert_no_match label x <(echo x)' \
        'assert_match label x /dev/null' 'assert_json label true /dev/null' \
        'assert_json label ".[0].a" <(echo {})' 'get_field a <(echo {})' 'get_field a /dev/null'; do
        assert_script_status 1 "$code"
    done
}

test_correct_script_passes() {
    assert_script_status 0 'assert_rejected x sh -c "echo x >&2; exit 2"; assert_no_match label x /dev/null'
    assert_script_status 0 skip_test
    assert_script_status 77 "" skip_test
}

test_cases_are_isolated() {
    assert_script_status 0 'rm fixture; touch leftover; variable=1' 'create_fixtures() { touch fixture; }
        test_later() { assert_success isolation test -e fixture -a ! -e leftover -a ! -v variable; }'
}

run_tests "$@"
