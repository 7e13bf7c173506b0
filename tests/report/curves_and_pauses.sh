#!/usr/bin/env bash
# Curves over an option, the distribution of pauses, and the verdict on estimated cost.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

create_fixtures() {
    echo 'const kept = []; for (let i = 0; i < 12000; i++) kept[i % 300] = [i, {i}];' >churn.js
}

# list_points FILE SERIES: the first two columns of a series of a plot's data.
list_points() {
    awk -v RS= -v series="$2" 'NR == series' "$1" | awk '!/^#/ { print $1, $2 }'
}

test_curves() {
    cat >sweep.yaml <<'END'
arms:
  - gc: [compact, minor]
    options: {growth: 1, min-growth: [256K, 64K, 1M]}
  - immix
workloads: churn.js
seeds: 2
END
    gclab experiment sweep.yaml -o out >/dev/null
    local data=out/plots/curve-min-growth.dat
    assert_equal "each strategy is one curve, in each metric's panel" \
        "$(printf '# %s,growth=1\n' compact minor compact minor compact minor)" "$(grep '^# .*growth' $data)"
    assert_equal "the points are in the order of the option's values" "65536 262144 1048576" \
        "$(list_points $data 1 | cut -d' ' -f1 | xargs)"
    assert_equal "the baseline's ratio is 1" "262144 1" "$(list_points $data 1 | sed -n 2p)"
    assert_contains "the report shows the curves" "curve-min-growth.svg" out/report.md
    assert_equal "no other option has a curve" 2 "$(find out/plots -name 'curve-*.svg' | wc -l)"
}

test_pause_distribution() {
    disable_gnuplot
    gclab compare --gc marksweep --runs 1 --timing off -o out churn.js >/dev/null
    gclab run --gc marksweep --pause-log pauses.jsonl churn.js
    list_points out/plots/pauses-churn-js.dat 1 | sed '$d' | while read -r length fraction; do
        assert_json "the fraction of pauses above $length is the pause log's" \
            "(map(select(.instructions > $length)) | length) / length - $fraction | fabs < 1e-5" pauses.jsonl
    done
    assert_equal "the curve ends at the longest pause" "$(jq -s 'map(.instructions) | max' pauses.jsonl)" \
        "$(list_points out/plots/pauses-churn-js.dat 1 | sed -n '$s/ .*//p')"
}

test_timeline() {
    disable_gnuplot
    gclab explain --gc compact -o out churn.js >/dev/null
    assert_equal "the timeline has each pause's length" "$(jq .instructions out/pauses.jsonl)" \
        "$(list_points out/pauses.dat 1 | cut -d' ' -f2)"
}

# The two arms execute nearly the same instructions, and only one faults its to-space in again.
test_verdict_gives_estimated_cost() {
    disable_gnuplot
    local compare=(gclab compare --gc 'cheney,reuse' --gc cheney --runs 20 --timing off churn.js)
    assert_output_contains "the estimated cost is worse" "${compare[@]}" -o out
    "${compare[@]}" --fault-prices 0,0 -o free >stdout
    assert_no_match "without a price the two agree" "estimated cost" stdout
}

run_tests "$@"
