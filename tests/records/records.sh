#!/usr/bin/env bash
# A user's own record: its formulas on known values, its verdicts, and its errors.
# shellcheck source=tests/scheduler/lib.sh
source "$(dirname "$0")/../scheduler/lib.sh"
disable_gnuplot

create_fixtures() {
    copy_runner_fixtures
    mkdir mine
    cp churn.js mine
    cat >mine/experiment.yaml <<'END'
arms: [compact, cheney]
workloads: {name: w, run: churn.js, sizes: {rounds: [1, 3]}}
seeds: 20
END
    cat >mine/record.yaml <<'END'
title: Mine <b>
margin: 1%
claims:
  - {name: right, text: x, ratio: "mean(fuel[cheney]) / mean(fuel)", published: 1, decisive: true}
  - name: each
    text: x
    ratio: geomean(moved_bytes[cheney] / moved_bytes[compact])
    published: {"w,rounds=1": +50%, "w,rounds=3": +50%}
  - {name: wrong, text: x, ratio: "workload_geomean(mean(moved_bytes[cheney] / moved_bytes))", published: 0.5}
  - {name: noisy, text: x, value: "mean(2 + seed * 2)[w,rounds=1]", hypothesis: 21}
  - {name: cross, text: x, value: "crossover(size(rounds), 2.5 / max(moved_bytes[cheney] / 1K))", published: 2.5}
  - {name: up, text: x, ratio: "mean(1 + seed * seed)[w,rounds=1]", hypothesis: 0% to +1%}
  - {name: down, text: x, ratio: "1 / mean(1 + seed * seed)[w,rounds=1]", hypothesis: 1}
  - {name: only-measured, text: x, value: mean(fuel)}
END
    assert_output_contains "too small for a verdict" gclab reproduce mine --quick -o out
    cp out/verdicts.jsonl quick-verdicts.jsonl
    assert_output_contains "Mine" gclab reproduce ./mine -o out
    edit_rows '.moved_bytes = if .arm == "compact" then 1024 else {"w,rounds=1": 1536, "w,rounds=3": 6144}[.workload] end' \
        out/mine/experiment/results.jsonl
}

test_quick_run() {
    assert_equal "every verdict of a quick run" inconclusive "$(get_field verdict quick-verdicts.jsonl | uniq)"
}

test_verdicts() {
    assert_output_contains "Verdict: reproduced" gclab reproduce mine/record.yaml -o out
    assert_equal "the claims' names" "right/w,rounds=1 right/w,rounds=3 each/w,rounds=1 each/w,rounds=3 wrong noisy cross up down" \
        "$(get_field claim out/verdicts.jsonl | xargs)"
    assert_json "the claims have their known values" \
        'map(.measured) == [1, 1, 1.5, 6, 3, 21, 2.06666667, 124.5, 0.00803212851]' out/verdicts.jsonl
    assert_equal "the claims' verdicts" \
        "reproduced reproduced reproduced same-direction contradicted inconclusive contradicted contradicted contradicted" \
        "$(get_field verdict out/verdicts.jsonl | xargs)"
    assert_json "the interval for 2, 4, ... 40 is Student's, 21 +- 5.54" \
        '.[5] | .low >= 15.3 and .low < 15.7 and .high >= 26.4 and .high < 26.8' out/verdicts.jsonl
    assert_json "an inverted ratio has the inverted interval" '(.[7].low * .[8].high - 1 | fabs) < 0.00005' out/verdicts.jsonl
    assert_contains "the record's page has the measured values" "| w,rounds=3 | +50.0% | +500.0% |" out/mine/README.md
    assert_contains "the summary table links to the record" '[mine](mine/README.md)' out/README.md
    assert_no_match "markup in a title is escaped" '[^\\]<b>' out/README.md out/mine/README.md
}

# assert_claim_inconclusive NOTE FILTER: once the jq FILTER has changed cheney's rows of seed 3, the first
# claim is inconclusive with that note.
assert_claim_inconclusive() {
    cp original.jsonl out/mine/experiment/results.jsonl
    edit_rows "if .arm == \"cheney\" and .seed == 3 then $2 else . end" out/mine/experiment/results.jsonl
    assert_status "${3:-0}" gclab reproduce mine -o out
    assert_json "the claim is inconclusive" ".[0] | .verdict == \"inconclusive\" and (.note | contains(\"$1\"))" out/verdicts.jsonl
}

test_validity_checks_of_compare_apply() {
    cp out/mine/experiment/results.jsonl original.jsonl
    assert_claim_inconclusive "output differs at seed 3" '.output_hash = "other"'
    assert_claim_inconclusive "graph_hash differs at seed 3" '.graph_hash = "other"'
    assert_claim_inconclusive "mix two values of 'build'" '.build = "other"'
    assert_claim_inconclusive "expect-out-of-memory" '.out_of_memory_errors = 1' 1
}

test_seed_count_is_fixed() {
    sed -i /^seeds:/d mine/experiment.yaml
    assert_output_contains "120 runs in all" gclab reproduce mine --dry-run
}

# A crossover that is never reached is infinite, and still has an interval.
test_unreached_crossover() {
    printf 'title: t\nclaims:\n- {name: n, text: t, value: "crossover(size(rounds), 2)", published: 2, margin: 1}\n' >mine/record.yaml
    assert_output_contains "Verdict: contradicted" gclab reproduce mine -o unreached
}

# The arms' fuel is equal, and the ratios of their moved_bytes are 1.5 and 6.
test_pairs_are_pooled_over_workloads() {
    cat >mine/record.yaml <<'END'
title: t
margin: 0
claims:
  - {name: a, text: t, share: "pairs_misordered(mean(1 / moved_bytes), mean(moved_bytes))", hypothesis: 0}
  - {name: b, text: t, share: "pairs_misordered(mean(moved_bytes + fuel), mean(moved_bytes))", hypothesis: 0}
  - {name: c, text: t, value: "pairs_median_error(mean(fuel), mean(moved_bytes))", hypothesis: 0}
  - {name: d, text: t, value: "pairs_p90_error(mean(fuel), mean(moved_bytes))", hypothesis: 0}
END
    gclab reproduce mine -o out >/dev/null
    assert_json "the claims have their known values" 'map(.measured) == [1, 0, 2.75, 4.55]' out/verdicts.jsonl
}

# The edited moved_bytes show that the second record reuses the first one's runs.
test_records_share_runs() {
    cp -r mine twin
    assert_output_contains "twin" gclab reproduce mine twin -o out
    assert_equal "both records have the same moved_bytes" "$(count_values moved_bytes out/mine/experiment)" \
        "$(count_values moved_bytes out/twin/experiment)"
    assert_output_contains "twin" gclab reproduce twin -o out
    assert_equal "verdicts.jsonl keeps earlier records" "mine twin" "$(get_field record out/verdicts.jsonl | uniq | xargs)"
}

# assert_claim_rejected MESSAGE CLAIM-KEYS
assert_claim_rejected() {
    printf 'title: t\nclaims:\n- {name: n, text: t, %s}\n' "$2" >mine/record.yaml
    assert_rejected "$1" gclab reproduce mine -n
}

test_invalid_claims() {
    assert_claim_rejected "record.yaml:3: unknown metric 'feul'; did you mean 'fuel'" 'value: mean(feul)'
    assert_claim_rejected "did you mean 'cheney'" 'value: "mean(fuel[chenye])"'
    assert_claim_rejected "did you mean 'mean'" 'value: meen(fuel)'
    assert_claim_rejected "did you mean 'rounds'" 'value: size(round)'
    assert_claim_rejected "a number for each seed" 'value: fuel'
    assert_claim_rejected "needs ')' at its end" 'value: mean(fuel'
    assert_claim_rejected "inside another" 'value: mean(max(fuel))'
    assert_claim_rejected "needs a 'margin'" 'value: mean(fuel), published: 1'
    assert_claim_rejected "needs its sign" 'ratio: mean(fuel), published: 5%, margin: 0'
    assert_claim_rejected "needs a formula" 'published: 1, margin: 0'
}

test_bundled_records() {
    assert_output_contains D2044 gclab list records
    assert_output_contains "runs in all" gclab reproduce all --dry-run
    assert_output_contains D018 gclab reproduce d2040 --dry-run
    assert_rejected "did you mean" gclab reproduce D2O44 --dry-run
}

run_tests "$@"
