#!/usr/bin/env bash
# A record's conclusion: its rule in a rerun, the model and replications; its answer; and the index.
# shellcheck source=tests/scheduler/lib.sh
source "$(dirname "$0")/../scheduler/lib.sh"
disable_gnuplot

create_fixtures() {
    copy_runner_fixtures
    mkdir mine
    cp churn.js mine
    cat >mine/experiment.yaml <<'END'
arms: compact
workloads: {name: w, run: churn.js, sizes: {rounds: [1, 3]}}
seeds: 20
perturbation: pad
END
    write_record '' '{name: rounds, text: t, value: size(rounds)}'
    assert_success "the runs are made" gclab reproduce mine -o out
}

# write_record KEYS CLAIM...: size(rounds) is 1 and 3 on the two workloads.
write_record() {
    printf 'title: t\nengine: theirs\nrerun: Its method.\nmargin: 0.1\n%s\nclaims:\n' "$1" >mine/record.yaml
    printf -- '- %s\n' "${@:2}" >>mine/record.yaml
}

# assert_decision DECISION EVIDENCE CLAIM-KEYS
assert_decision() {
    write_record 'decision: d' "{name: c, text: t, value: workload_max(size(rounds)), $3}" \
        '{name: figure, text: t, value: size(rounds), published: 9, decisive: true}'
    assert_success "the record runs" gclab reproduce mine -o out
    assert_json "the conclusion for '$3'" "all(.decision == \"$1\" and .evidence == \"$2\")" out/verdicts.jsonl
}

test_decision_follows_rule_and_not_figures() {
    assert_decision stands "holds (gclab)" 'condition: at least 2'
    assert_contains "the page has the decision" '### The decision stands.' out/mine/README.md
    assert_contains "the index has the decision, then the figures" \
        '**The decision stands.** | holds (gclab) | differs (2) |' out/README.md
    assert_no_match "no page calls the source contradicted" contradicted out/README.md out/mine/README.md
    assert_decision unconfirmed "fails (gclab)" 'condition: at most 2'
}

test_rerun_takes_precedence_over_model() {
    assert_decision stands "holds (theirs rerun); our model misses (gclab)" 'condition: at most 2, rerun: 1'
    assert_decision does-not-stand "fails (theirs rerun); our model misses (gclab)" 'condition: at least 2, rerun: 1'
    assert_decision does-not-stand "fails (theirs rerun); fails (gclab)" 'condition: at least 4, rerun: 1'
}

test_overlapping_interval_is_undecided() {
    write_record 'decision: d' '{name: c, text: t, value: workload_max(mean(seed)), condition: at least 9}'
    assert_output_contains "neither confirm nor refute" gclab reproduce mine -o out
}

test_figure_is_compared_with_rerun() {
    write_record '' '{name: f, text: t, value: size(rounds), published: 3, rerun: {"w,rounds=1": 1, "w,rounds=3": 5}}'
    assert_output_contains "theirs rerun" gclab reproduce mine -o out
    assert_json "verdict is about the published value, and assessment about the rerun" \
        'map([.verdict, .rerun, .assessment]) == [["contradicted", 1, "agrees"], ["reproduced", 5, "our model misses"]]' \
        out/verdicts.jsonl
}

test_open_question_is_answered() {
    write_record 'answer: "All {r}, one {r/w,rounds=3}."' '{name: r, text: t, value: size(rounds), condition: at most 2}'
    assert_success "the record runs" gclab reproduce mine -o out
    assert_contains "the index has the answer" '**No.** All 1.000 to 3.000, one 3.000. |' out/README.md
    assert_json "there is no decision" 'all(.decision == null)' out/verdicts.jsonl
    assert_output_contains "Undecided." gclab reproduce mine --quick -o quick
}

test_replication() {
    write_record 'decision: d
answer: "Elsewhere {large/r}."
replications: {name: large, title: Large, claims: r, with: {workloads: "churn.js,rounds=4"}}' \
        '{name: c, text: t, value: size(rounds), condition: at most 3}' \
        '{name: r, text: t, value: size(rounds), published: {"w,rounds=1": 1}}'
    assert_output_contains "Elsewhere 4.000." gclab reproduce mine -o out
    assert_json "the replication does not change the decision" \
        'all(.decision == "stands" and .evidence == "holds (gclab); fails (Large)")' out/verdicts.jsonl
    assert_json "only its condition has a verdict" \
        'map(select(.replication) | .claim) == ["large/c/churn.js,rounds=4"]' out/verdicts.jsonl
}

test_missing_suite_is_reported() {
    write_record 'decision: d
answer: |
  Here {r}.
  Elsewhere {real/r}.
replications: {name: real, claims: r, with: {workloads: [{run: "@npm/acorn,small"}]}}' \
        '{name: c, text: t, value: size(rounds), condition: at most 3}' '{name: r, text: t, value: size(rounds)}'
    XDG_DATA_HOME=$PWD/empty assert_success "the record runs" gclab reproduce mine -o out
    assert_json "the decision is made without the suite" \
        'all(.decision == "stands" and .evidence == "holds (gclab); not run (real)")' out/verdicts.jsonl
    assert_contains "the answer has the command that adds the suite" \
        "Here 1.000 to 3.000. Not run: the suite @npm has not been added; run 'gclab suite add npm'." out/mine/README.md
}

test_index_keeps_rows_of_other_records() {
    mkdir -p papers/mine
    printf 'Old text\n| [D10](x) | kept |\n| [D9](x) | kept |\n| [mine](x) | stale |\n' >papers/README.md
    echo Footer >papers/see-also.md
    write_record '' '{name: r, text: t, value: size(rounds), condition: at most 3}'
    assert_success "the record runs" gclab reproduce mine -o out
    assert_success "the pages are copied" "$top_srcdir/papers/copy-pages.sh" out papers
    assert_equal "the index's records" "D9 D10 mine" "$(grep -oP '^\| \[\K\w+' papers/README.md | xargs)"
    assert_no_match "the old text is replaced" 'stale|Old text' papers/README.md
    assert_success "the page is copied" cmp out/mine/README.md papers/mine/README.md
}

# assert_record_rejected MESSAGE KEYS CLAIM-KEYS
assert_record_rejected() {
    write_record "$2" "{name: rounds, text: t, value: size(rounds), $3}"
    assert_rejected "$1" gclab reproduce mine -n
}

test_invalid_records() {
    assert_record_rejected "did you mean 'rounds'" 'answer: "{ronds}"' 'published: 1'
    assert_record_rejected "did you mean 'rounds'" 'replications: {name: n, claims: ronds, with: {}}' 'published: 1'
    assert_record_rejected "needs at least one claim with a 'condition'" 'rule: r' 'published: 1'
    assert_record_rejected "both 'published' and 'condition'" '' 'published: 1, condition: 1'
    assert_record_rejected "a condition has no margin" '' 'condition: 1, margin: 1'
    assert_record_rejected "must be a map from workloads" '' 'published: 1, rerun: 1'
    assert_record_rejected "'v' is not a workload of the claim" '' 'published: 1, rerun: {v: 1}'
}

run_tests "$@"
