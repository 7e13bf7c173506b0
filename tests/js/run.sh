#!/usr/bin/env bash
# Runs the scripts under tests/js, or those given, and compares their output with their directives:
#
#   // expect: TEXT        the next line of output
#   // expect error: TEXT  the run fails, and its message contains TEXT
#   // options: ARGUMENTS  more options for `gclab run`
#   // stress: off         the heap is too large to verify repeatedly
#   // needs collection    skip the strategy `none`
#
# Each runs once with default options. Then it runs under each of $STRATEGIES with --verify and enough
# --stress for about $COLLECTIONS collections, and must have the same graph_hash unless it observes
# collection. If $STRATEGIES_PER_SCRIPT is set, each script takes only that many, in rotation.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
: "${COLLECTIONS:=30}" "${STRATEGIES=$(list_strategies)}"
read -ra strategies <<<"${STRATEGIES//$'\n'/ }"
rotation_index=0
(($#)) || set -- "$top_srcdir/tests/js"
mapfile -t scripts < <(find "$@" -name '*.js' -exec realpath {} + | sort)

get_directive() {
    sed -n "s|^.*// $1:\( \(.*\)\)\?\$|\2|p" "$script"
}

# assert_script_output ROW-FILE RUN-OPTION...
assert_script_output() {
    local command=("$GCLAB" run --counter none --stats "$1" "${options[@]}" "${@:2}" "$script")
    assert_status $((${#expected_error} > 0)) timeout 120 "${command[@]}"
    [[ -z $expected_error ]] || assert_contains "the error of ${command[*]}" "$expected_error" "$stderr_file"
    if [[ $(<"$stdout_file") != "$expected_output" ]]; then
        record_failure "the output of ${command[*]} differs from its directives:
$(diff <(echo "$expected_output") "$stdout_file" | head -n 20 || true)"
    fi
}

assert_strategies_agree() {
    local summary fuel observes_collection count strategy stress_options row_files=()
    summary=$(jq -r '"\(.fuel // 0) \(.observes_collection)"' default.json)
    read -r fuel observes_collection <<<"$summary"
    stress_options=(--verify --stress $((fuel / COLLECTIONS + 1)))
    [[ $(get_directive stress) != off ]] || stress_options=()
    for ((count = ${STRATEGIES_PER_SCRIPT:-${#strategies[@]}}; count > 0; count--)); do
        strategy=${strategies[rotation_index++ % ${#strategies[@]}]}
        if [[ $strategy == none ]] && grep -q '^// needs collection' "$script"; then continue; fi
        row_files+=("strategy-${#row_files[@]}.json")
        assert_script_output "${row_files[-1]}" --gc "$strategy" "${stress_options[@]}"
    done
    if [[ $observes_collection == false && ${#options[@]} == 0 ]]; then
        assert_empty "every strategy gives $script the same graph_hash" "$(jq -rs \
            '.[0].graph_hash as $expected | .[] | select(.graph_hash != $expected) | .gc' default.json "${row_files[@]}")"
    fi
}

test_scripts() {
    for script in "${scripts[@]}"; do
        expected_output=$(get_directive expect)
        expected_error=$(get_directive 'expect error')
        read -ra options <<<"$(get_directive options)"
        if [[ -z $expected_output$expected_error ]]; then
            record_failure "$script has no 'expect' or 'expect error' directive"
            continue
        fi
        echo '{}' >default.json
        assert_script_output default.json
        assert_strategies_agree
    done
}

run_tests test_scripts
