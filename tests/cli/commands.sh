#!/usr/bin/env bash
# The command line: its help, its errors, and the status of each way in which a run can end.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

create_fixtures() {
    echo 'print("hello")' >hello.js
    echo "print(gclab.size('rounds', 150, 3), gclab.size(\"depth\", 9, 2));" >'sized, é.js'
}

test_help() {
    for command in $(gclab --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p'); do
        gclab "$command" --help >help
        assert_match "$command's help has an example" "^  gclab $command" help
        assert_compare "$command's help fits in 100 columns" "$(wc -L <help)" -le 100
    done
}

test_list_width() {
    for list in strategies workloads suites; do
        assert_compare "the list of $list fits in 100 columns" "$(gclab list $list | wc -L)" -le 100
    done
}

test_invalid_arguments() {
    assert_rejected "did you mean 'run'" gclab rnu
    assert_rejected "did you mean '--seed'" gclab run --sede 1 hello.js
    assert_rejected "did you mean 'cards'" gclab run --gc crads hello.js
    assert_rejected "did you mean 'growth'" gclab run --gc minor,grwoth=3 hello.js
    assert_rejected "did you mean 'splay'" gclab run spaly
    assert_rejected "cannot read missing.js" gclab run missing.js
    assert_rejected "cannot read  [2J.js" gclab run $'\e[2J.js'
    assert_rejected "takes a size" gclab run --cap lots hello.js
    assert_rejected "needs --slice" gclab run --restore hello.js
    assert_rejected "would be ignored" gclab run --heap 8M --gc minor,growth=3 hello.js
    assert_rejected "did you mean '--gc'" gclab run -gc cards hello.js
    assert_rejected "a command comes before --gc" gclab --gc cards run hello.js
    assert_rejected "not a script" gclab run --stats hello.js splay
    assert_equal "--stats does not overwrite a script" hello "$(gclab run hello.js)"
}

test_sizes() {
    assert_equal "the default sizes" "150 9" "$(gclab run 'sized, é.js')"
    assert_equal "an explicit size overrides small" "3 5" "$(gclab run 'sized, é.js,depth=5,small')"
    assert_rejected "did you mean 'rounds'" gclab run 'sized, é.js,round=1'
    cat >commented.js <<'END'
/* gclab.size(name, default, reduced) declares a size.
 * gclab.size('old', 1, 1) */
// print(gclab.size('rounds', 100, 1));
print('a://b', gclab.size('rounds', 150, 3)); // was gclab.size('rounds', 120, 3)
END
    assert_equal "a comment declares no size" "a://b 7" "$(gclab run commented.js,rounds=7)"
    assert_rejected "unknown size 'old'" gclab run commented.js,old=2
}

test_encodings() {
    printf '\357\273\277' | cat - 'sized, é.js' | sed 's/$/\r/' >windows.js
    assert_equal "the output of a script with a byte-order mark and CRLF" "3 2" "$(gclab run windows.js,small)"
    gclab run --stats windows.json windows.js >/dev/null
    cp 'sized, é.js' windows.js
    gclab run --stats clean.json windows.js >/dev/null
    assert_equal "a byte-order mark and CRLF change no field" "$(get_exact_fields clean.json)" "$(get_exact_fields windows.json)"
    iconv -t UTF-16 hello.js >utf-16.js
    assert_rejected "utf-16.js:1: this is not UTF-8" gclab run utf-16.js
    printf '\nprint("\351")' >latin-1.js
    assert_rejected "latin-1.js:2: this is not UTF-8" gclab run latin-1.js
}

test_shared_scope() {
    echo 'var shared = 7' >first.js
    echo 'print(shared)' >second.js
    assert_equal "a script sees an earlier script's variable" 7 "$(gclab run first.js second.js)"
    assert_equal "a script sees the prelude's variable" 7 "$(gclab run --prelude first.js second.js)"
}

# assert_run_fails ROW-STATUS SOURCE OPTION...
assert_run_fails() {
    echo "$2" >script.js
    rm -f row.json
    assert_status 1 gclab run --stats row.json "${@:3}" script.js
    assert_json "the row of '$2' has status $1, and null instructions and seconds" \
        ".[0] | contains({instructions: null, seconds: null}) and .status == \"$1\"" row.json
}

test_failure_statuses() {
    assert_run_fails syntax-error 'let = = 1'
    assert_run_fails exception 'throw new Error("wrong answer")'
    assert_run_fails out-of-memory 'for (let list = null;;) list = {list}' --cap 4m
    assert_run_fails out-of-memory '1' --heap 1K
    assert_run_fails timeout 'for (;;);' --time-limit 0.2
}

test_unwritable_output() {
    echo 'for (;;) print("again")' >endless.js
    assert_equal "a closed pipe causes no message" again "$({ gclab run endless.js | head -n 1 || true; } 2>&1)"
    assert_error 1 "cannot write" bash -c "'$GCLAB' run hello.js >/dev/full"
}

test_size_suffixes() {
    for size in 64M 64m 64MiB; do
        gclab run --stats row.json --gc "minor,min-growth=$size" --cap $size hello.js >/dev/null
        assert_json "$size is 64 MiB" '.[0] | (.gc | contains("min-growth=64M")) and .cap_bytes == 67108864' row.json
    done
}

test_host_field() {
    assert_equal "the row's host" "$(uname -n)" "$(measure_field host hello.js)"
}

# count_coloured_lines VARIABLE=VALUE: in the output on a terminal.
count_coloured_lines() {
    env -u NO_COLOR TERM=xterm "$1" script -qec "'$GCLAB' list strategies" /dev/null </dev/null |
        count_matches $'\e'
}

test_colour() {
    assert_compare "a terminal gets coloured lines" "$(count_coloured_lines NO_COLOR=)" -gt 0
    assert_equal "NO_COLOR=1 disables colour" 0 "$(count_coloured_lines NO_COLOR=1)"
    assert_equal "TERM=dumb disables colour" 0 "$(count_coloured_lines TERM=dumb)"
    assert_no_match "a pipe gets no colour" $'\e' <(gclab list strategies)
}

test_replay() {
    eval "$(measure_field replay --gc cards --seed 5 --cap 64MiB --padding 8 splay,small)" | tail -n 1 >replayed.json
    assert_equal "the replay command reproduces the row" "$(get_exact_fields row.json)" "$(get_exact_fields replayed.json)"
}

test_pause_log() {
    pause_count=$(measure_field pauses --pause-log pauses.jsonl --stress 500 splay,small)
    assert_equal "the log has a line for each pause" "$pause_count" "$(wc -l <pauses.jsonl)"
    get_field instructions pauses.jsonl | sort -n >lengths
    assert_equal "the pauses sum to instructions_gc" "$(get_field instructions_gc row.json)" $(($(paste -sd+ lengths)))
    assert_equal "the log's maximum is longest_pause_instructions" \
        "$(get_field longest_pause_instructions row.json)" "$(tail -n 1 lengths)"
}

test_fields_are_documented() {
    gclab run --stats row.json --stress 500 splay,small >/dev/null
    # A strategy's counters are documented as gc_NAME.
    for name in $(jq -r '.. | objects | keys[] | sub("^gc_.*"; "gc_NAME")' row.json); do
        assert_success "docs/metrics.md documents the field $name" \
            grep -qE "\`($name|${name#instructions_})\`" "$top_srcdir/docs/metrics.md"
    done
}

run_tests "$@"
