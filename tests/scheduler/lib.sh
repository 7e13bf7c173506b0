# shellcheck shell=bash
# Helpers for tests of the runner, in addition to those of tests/lib.sh.
# shellcheck source=tests/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

copy_runner_fixtures() {
    cp --no-preserve=mode "$top_srcdir"/tests/scheduler/fixtures/* .
    echo 'for (;;) {}' >endless.js
}

# assert_same_rows LABEL DIRECTORY DIRECTORY: both have rows, with the same deterministic fields.
assert_same_rows() {
    get_exact_fields "$2/results.jsonl" >"$test_directory/expected-rows"
    get_exact_fields "$3/results.jsonl" >"$test_directory/actual-rows"
    assert_success "$1: $3 has the rows of $2" diff "$test_directory"/{expected,actual}-rows
}

# count_values FIELD DIRECTORY: each value of the field with its row count, as in "2 ok;1 timeout;".
count_values() {
    jq -js --arg name "$1" 'map(if has($name) then .[$name] | tostring else error("no \($name)") end) |
        group_by(.)[] | "\(length) \(.[0]);"' "$2/results.jsonl"
}

# Whether an engine process is running this case's endless.js.
has_engines() {
    [[ -n $(grep -lszF "$case_directory/endless.js" /proc/[0-9]*/cmdline | xargs -r grep -lszx engine || true) ]]
}

has_no_engines() {
    ! has_engines
}

# run_with_file_limit KIB ARGUMENT...: gclab with a limit on the size of the files that it writes.
run_with_file_limit() (
    ulimit -f "$1"
    gclab "${@:2}"
)
