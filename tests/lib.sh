# shellcheck shell=bash
# The assertions and helpers of all shell tests. A test script sources this file, defines functions
# named test_*, and ends with `run_tests "$@"`. Its arguments, if any, name the cases to run.
#
# Each case runs in a subshell, in a new $case_directory. If the script defines create_fixtures, that
# function runs once, at the same path, and each case starts with a copy of the files it created.
#
# A failed assertion is reported and the case continues. These also fail the test:
# - a command that fails outside an assertion, even in a pipeline, a subshell, $(...) or <(...);
# - an error that bash reports, such as an unset variable or invalid arithmetic;
# - a case that makes no assertion or does not return, and a script that does not reach run_tests.
# Bash ignores failures in a condition and to the left of && and ||, so call helpers elsewhere.
# Do not pipe into `head` or `grep -q`: the writer may fail with SIGPIPE.
#
# Assertions on a command. Its output stays in $stdout_file and $stderr_file until the next one.
#   assert_success LABEL COMMAND...           exits with 0
#   assert_status STATUS COMMAND...           exits with STATUS
#   assert_output_contains TEXT COMMAND...    exits with 0, and prints TEXT on either stream
#   assert_error STATUS TEXT COMMAND...       exits with STATUS, and prints TEXT on standard error
#   assert_rejected TEXT COMMAND...           assert_error with 2, gclab's status for invalid input
# Assertions on values. An empty or null value fails all but assert_empty.
#   assert_equal LABEL EXPECTED ACTUAL
#   assert_not_equal LABEL UNEXPECTED ACTUAL
#   assert_compare LABEL INTEGER OPERATOR INTEGER    OPERATOR is -lt, -le, -eq, -ge or -gt
#   assert_empty LABEL ACTUAL
# Assertions on files. An unreadable file fails them. PATTERN is an extended regular expression.
#   assert_contains LABEL TEXT FILE...
#   assert_match LABEL PATTERN FILE...
#   assert_no_match LABEL PATTERN FILE...
#   assert_json LABEL FILTER FILE...          the jq FILTER is true of the non-empty array of rows
# A LABEL states what is expected of what: "rc's peak_bytes does not grow with the run's length".
#
# Helpers, described at their definitions: get_field, get_exact_fields, measure_field, edit_rows,
# count_matches, wait_until, list_strategies, list_workloads, run_with_limits, disable_gnuplot,
# has_sanitizers, skip_with_sanitizers, skip_test, record_failure.
set -Eeuo pipefail
shopt -s inherit_errexit

top_srcdir=$(realpath "${top_srcdir:-$(dirname "${BASH_SOURCE[0]}")/..}")
GCLAB=$(realpath "${GCLAB:-$top_srcdir/build/gclab}")
# shellcheck disable=SC2034 # for the test scripts
build_directory=$(dirname "$GCLAB")
test_directory=$(mktemp -d)
case_directory=$test_directory/case
stdout_file=$test_directory/stdout
stderr_file=$test_directory/stderr
export XDG_CACHE_HOME=$test_directory/cache XDG_DATA_HOME=$case_directory/data

# The test's state is kept in files, so that subshells can update it.
failure_log=$test_directory/failures
assertion_log=$test_directory/assertions
shell_log=$test_directory/shell-stderr
touch "$failure_log" "$assertion_log"
exec 2>>"$shell_log"
current_case="top level"
script_state=running

# record_failure MESSAGE: fails the test, naming the case and the line in the test script.
record_failure() {
    local frame=1
    while [[ ${BASH_SOURCE[frame]:-} == */lib.sh ]]; do frame=$((frame + 1)); done
    echo "FAIL: ${0##*/}:${BASH_LINENO[frame - 1]}: $current_case: $1" >>"$failure_log"
}

enable_error_trap() {
    set -e
    trap 'record_failure "expected exit status 0, got $?: $BASH_COMMAND"' ERR
}

# The EXIT trap. An expansion error triggers no ERR trap, so it is detected by bash's message.
# The second pattern excludes bash's notice that a signal ended a process.
report_results() {
    trap - ERR
    set +e
    grep -aE ': line [0-9]+: ' "$shell_log" | grep -avE ': line [0-9]+: +[0-9]+ [A-Z][a-z]' |
        sed 's/^/FAIL: shell error: /' >>"$failure_log"
    [[ $script_state != running ]] || echo "FAIL: the script ended before run_tests did" >>"$failure_log"
    cat "$shell_log" "$failure_log"
    echo "$(wc -l <"$assertion_log") assertions, $(grep -ac ^FAIL "$failure_log") failures"
    local status=0
    [[ $script_state != skipped ]] || status=77
    [[ ! -s $failure_log ]] || status=1
    rm -rf "$test_directory"
    exit $status
}
trap report_results EXIT
enable_error_trap

# run_subshell COMMAND...: runs COMMAND under `set -e` and stores its status in command_status.
# `COMMAND || ...` would disable `set -e` in a function.
run_subshell() {
    trap - ERR
    set +e
    (
        set -e
        "$@"
    )
    command_status=$?
    enable_error_trap
}

stop_background_jobs() {
    local pid
    for pid in $(jobs -pr); do
        kill "$pid" 2>/dev/null || true
    done
    wait
}

run_case_body() {
    enable_error_trap
    trap stop_background_jobs EXIT
    cd "$case_directory"
    "$current_case"
    echo returned >"$test_directory/case-state"
}

# run_case FUNCTION: sets case_state to returned, skipped or aborted.
run_case() {
    current_case=$1
    rm -rf "$case_directory" "$XDG_CACHE_HOME"
    cp -a "$test_directory/fixtures" "$case_directory"
    echo aborted >"$test_directory/case-state"
    run_subshell run_case_body
    case_state=$(<"$test_directory/case-state")
    [[ $case_state != aborted ]] || record_failure "expected the case to return, but it exited with $command_status"
}

# run_tests [CASE]...
run_tests() {
    local name names=("$@") previous_count
    (($#)) || mapfile -t names < <(compgen -A function test_)
    mkdir "$test_directory/fixtures"
    if declare -F create_fixtures >/dev/null; then
        run_case create_fixtures
        cp -a "$case_directory/." "$test_directory/fixtures"
    fi
    for name in "${names[@]}"; do
        previous_count=$(wc -l <"$assertion_log")
        run_case "$name"
        if [[ $case_state == returned && $(wc -l <"$assertion_log") == "$previous_count" ]]; then
            record_failure "expected at least one assertion"
        fi
    done
    script_state=finished
}

# Skips the current case or, outside a case, the whole script.
skip_test() {
    script_state=skipped
    echo skipped >"$test_directory/case-state"
    echo "SKIP: $current_case"
    exit 77
}

count_assertion() {
    echo >>"$assertion_log"
}

# check_status LABEL STATUS COMMAND...
check_status() {
    count_assertion
    run_subshell "${@:3}" >|"$stdout_file" 2>|"$stderr_file"
    ((command_status != $2)) || return 0
    record_failure "${1:+$1: }expected exit status $2, got $command_status: ${*:3}"
    tail -qn 30 "$stdout_file" "$stderr_file" >>"$failure_log"
}

assert_success() {
    check_status "$1" 0 "${@:2}"
}

assert_status() {
    check_status "" "$@"
}

assert_output_contains() {
    assert_status 0 "${@:2}"
    assert_contains "the output of ${*:2}" "$1" "$stdout_file" "$stderr_file"
}

assert_error() {
    assert_status "$1" "${@:3}"
    assert_contains "the standard error of ${*:3}" "$2" "$stderr_file"
}

assert_rejected() {
    assert_error 2 "$@"
}

is_value() {
    [[ $1 == *[![:space:]]* && $1 != null ]]
}

assert_equal() {
    count_assertion
    if (($# != 3)) || ! is_value "$3" || [[ $2 != "$3" ]]; then
        record_failure "$1: expected '$2', got '${*:3}' (empty and null values always fail)"
    fi
}

assert_not_equal() {
    count_assertion
    if (($# != 3)) || ! is_value "$2" || ! is_value "$3" || [[ $2 == "$3" ]]; then
        record_failure "$1: expected two different values, got '$2' and '${*:3}'"
    fi
}

assert_compare() {
    count_assertion
    if (($# != 4)) || [[ ! "$2 $4" =~ ^-?[0-9]+\ -?[0-9]+$ ]] || ! test "${@:2}"; then
        record_failure "$1: expected integers such that ${*:2}"
    fi
}

assert_empty() {
    count_assertion
    [[ -z $2 ]] || record_failure "$1: expected nothing, got '$2'"
}

# check_grep MESSAGE GREP-STATUS GREP-OPTION PATTERN FILE...
check_grep() {
    count_assertion
    local status=0 matches file
    matches=$(grep -a "$3" -e "${4:?}" -- "${5:?}" "${@:6}") || status=$?
    ((status != $2)) || return 0
    record_failure "$1 '$4' in ${*:5}${matches:+, got: $matches}"
    for file in "${@:5}"; do
        [[ $status != 1 || ! -f $file ]] || tail -n 40 "$file" | cut -c -300 >>"$failure_log"
    done
}

assert_contains() {
    check_grep "$1: expected" 0 -F "${@:2}"
}

assert_match() {
    check_grep "$1: expected a match of" 0 -E "${@:2}"
}

assert_no_match() {
    check_grep "$1: expected no match of" 1 -E "${@:2}"
}

# jq orders null below all numbers, so `.x < 5` is true of a null: use assert_compare for that.
assert_json() {
    assert_equal "$1: $2" true "$(jq -n "[inputs] | length > 0 and ($2) == true" "${3:?}" "${@:4}")"
}

gclab() {
    "$GCLAB" "$@"
}

# get_field NAME FILE...: prints the field of each row. Fails on no rows, or a null or absent field.
get_field() {
    jq -nr --arg name "$1" '[inputs[$name]] |
        if length > 0 and all(. != null) then .[] else error("no value for \($name)") end' "${2:?}" "${@:3}"
}

# get_exact_fields FILE: prints the rows without their non-deterministic fields. Under the
# sanitizers, whose checks depend on host addresses, these include the instruction counts.
get_exact_fields() {
    local excluded='seconds|peak_rss_bytes'
    if has_sanitizers; then excluded+='|bmu|.*instructions.*'; fi
    jq -nc --arg excluded "^($excluded)\$" '[inputs] | if length == 0 then error("no rows") else
        (map(keys[]) | unique | map(select(test($excluded)) | [.])) as $paths | .[] | delpaths($paths) end' "$1"
}

# measure_field NAME RUN-ARGUMENT...: prints a field of one `gclab run`, whose row is left in row.json.
measure_field() {
    gclab run --stats row.json "${@:2}" >/dev/null
    get_field "$1" row.json
}

# edit_rows FILTER FILE: rewrites each row of FILE with the jq FILTER.
edit_rows() {
    jq -c "$1" "$2" >"$test_directory/edited"
    cp "$test_directory/edited" "$2"
}

# count_matches GREP-ARGUMENT...: `grep -c`, for which zero matches are not a failure.
count_matches() {
    grep -c "$@" || (($? == 1))
}

# wait_until COMMAND...: polls until COMMAND succeeds, and fails after a timeout of 60 seconds.
wait_until() {
    local deadline=$((SECONDS + 60))
    until "$@" 2>/dev/null; do
        ((SECONDS < deadline)) || return 1
        sleep 0.02
    done
}

# Prints the built-in strategies' names.
list_strategies() {
    gclab list strategies | grep -o '^[a-z][a-z0-9]*'
}

# Prints the bundled workloads' names.
list_workloads() {
    gclab list workloads | grep -oP '^  \K[a-z][^ ]*'
}

# run_with_limits ARGUMENT...: gclab with 5 seconds of CPU time and 400 MB of address space.
run_with_limits() (
    has_sanitizers || ulimit -v 400000
    ulimit -t 5
    gclab "$@"
)

# Replaces gnuplot with a stub that fails, because plotting costs more than small runs do.
disable_gnuplot() {
    mkdir -p "$test_directory/bin"
    printf '#!/bin/sh\nexit 1\n' >"$test_directory/bin/gnuplot"
    chmod +x "$test_directory/bin/gnuplot"
    PATH=$test_directory/bin:$PATH
}

has_sanitizers() {
    [[ $("$GCLAB" --version) == *-fsanitize* ]]
}

skip_with_sanitizers() {
    if has_sanitizers; then skip_test; fi
}
