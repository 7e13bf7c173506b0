#!/usr/bin/env bash
# Result files as users save them, corrupt ones, and a released one that every version must read.
# Encoding and syntax variants are made with sed, because jq would normalise them.
# shellcheck source=tests/report/lib.sh
source "$(dirname "$0")/../report/lib.sh"

create_fixtures() {
    print_rows one base 1000 1000 30 >clean.jsonl
    print_rows one arm 900 1200 30 >>clean.jsonl
    gclab report clean.jsonl >clean.txt
}

# assert_same_report VARIANT: standard input gives the clean file's report, apart from a note.
assert_same_report() {
    cat >variant.jsonl
    assert_equal "a file with $1 gives the same report" "$(<clean.txt)" "$(gclab report variant.jsonl | grep -v 'left out')"
}

test_equivalent_files() {
    assert_same_report "CRLF" < <(sed 's/$/\r/' clean.jsonl)
    assert_same_report "a byte-order mark" < <(printf '\xef\xbb\xbf' | cat - clean.jsonl)
    assert_same_report "blank lines" < <(sed 's/$/\n \t/' clean.jsonl)
    assert_same_report "no final newline" < <(head -c -1 clean.jsonl)
    assert_same_report "reordered seeds" < <(head -30 clean.jsonl | tac; tail -30 clean.jsonl)
    assert_same_report "unknown fields" < <(jq -c 'if input_line_number >= 5 then {later: [1, {a: 2}]} + . else . end' clean.jsonl)
    assert_same_report "integers written as reals" < <(sed -E '1~2s/:([0-9]+),/:\1.0,/g' clean.jsonl)
    assert_equal "a pipe gives the same report" "$(<clean.txt)" "$(gclab report <(cat clean.jsonl))"
}

test_duplicate_rows() {
    assert_same_report "every row twice" < <(cat clean.jsonl clean.jsonl)
    assert_report 0 "repeat a run: 60" variant.jsonl
}

test_truncated_last_line() {
    assert_same_report "a truncated last line" < <(cat clean.jsonl; head -c 90 clean.jsonl)
    assert_report 0 "last line is cut short" variant.jsonl
    printf %s '{"a":"é\u00e9😀","b":null,"c":-1.5e3}' >last-line
    for length in $(seq $(($(wc -c <last-line) - 1))); do
        assert_same_report "a line truncated at byte $length" < <(cat clean.jsonl; head -c "$length" last-line)
    done
    assert_same_report "a truncated line padded with zeros" < <(cat clean.jsonl; head -c 90 clean.jsonl; head -c 90 /dev/zero)
}

# A file of this size is read in chunks, each of which must begin at the start of a line.
test_large_file() {
    jq -c '{padding: ("0" * 60000)} + .' clean.jsonl >large.jsonl
    assert_equal "a large file gives the same report" "$(<clean.txt)" "$(gclab report large.jsonl)"
    sed -i '57s/"seed"/seed/' large.jsonl
    assert_rejected "large.jsonl:57: expected one JSON object" gclab report large.jsonl
}

# assert_row_rejected MESSAGE FILTER: the file is rejected once the jq FILTER has changed its third row.
assert_row_rejected() {
    jq -cs ".[:2][], (.[2] | $2), .[3:][]" clean.jsonl >bad.jsonl
    assert_rejected "$1" gclab report bad.jsonl
}

test_invalid_rows() {
    assert_row_rejected "bad.jsonl:3: the row has format 2" '.format = 2'
    assert_row_rejected "bad.jsonl:3: this is not a result row" '[1]'
    assert_row_rejected "bad.jsonl:3: the row has no 'seed'" 'del(.seed)'
    assert_row_rejected "bad.jsonl:3: 'instructions' must be a number" '.instructions = "7"'
    assert_row_rejected "bad.jsonl:3: 'observes_collection' must be true or false" '.observes_collection = "false"'
    assert_row_rejected "with seed 2 differ in 'instructions'" '., (.instructions += 1)'
}

test_invalid_files() {
    sed '3s/.\{9\}$//' clean.jsonl >bad.jsonl
    assert_rejected "bad.jsonl:3: expected one JSON object on each line" gclab report bad.jsonl
    : >empty.jsonl
    assert_rejected "contains no result rows" gclab report empty.jsonl
    tr '\n' '\r' <clean.jsonl >bad.jsonl
    assert_rejected "bad.jsonl:1: expected one JSON object on each line" gclab report bad.jsonl
    assert_rejected "longer than the limit" timeout 10 "$GCLAB" report /dev/zero
    assert_rejected "cannot read absent" gclab report absent
    assert_rejected "did you mean 'instructions_gc'" gclab report clean.jsonl --metrics instruction_gc
}

test_format_1() {
    cp -r --no-preserve=mode "$top_srcdir/tests/report/format-1" released
    assert_report 0 "aging 1.006 [1.005, 1.006] 1.077 [1.071, 1.083] 0.651 [0.642, 0.661]" released
    assert_contains "the rule is evaluated" "By the rule: undecided" released/report.md
    assert_contains "the ratio is unchanged" ',instructions,ratio,,3,1,1.00575306655' released/comparisons.csv
    assert_success "the plots are written" test -s released/plots/bmu-strbuild.svg -a -s released/plots/phases-strbuild.svg
}

test_invalid_plans() {
    mkdir out
    cp clean.jsonl out/results.jsonl
    echo '{"format":1,"arms":[],"workloads":["one"],"seeds":30}' >out/plan.json
    assert_rejected "plan.json: 'arms' must list" gclab report out
    echo '{"format":1,"arms":[{"name":"base"}],"workloads":["one"],"seeds":1000000000000}' >out/plan.json
    assert_rejected "runs, the limit" gclab report out
    echo '{"format":1,"arms":[{"name":"base"},{"name":"base"},{"name":"arm"}],"workloads":["one"],"seeds":30}' >out/plan.json
    assert_rejected "twice" gclab report out
}

run_tests "$@"
