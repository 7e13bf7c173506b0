#!/usr/bin/env bash
# Each verdict, and each reason why rows must not become a ratio.
# shellcheck source=tests/report/lib.sh
source "$(dirname "$0")/../report/lib.sh"

create_fixtures() {
    print_rows one base 1000 1000 >base.jsonl
    # Two workloads, on which the arm costs half and twice as much as the baseline.
    {
        cat base.jsonl
        print_rows one arm 500 1000
        print_rows two base 1000 1000
        print_rows two arm 2000 1000
    } >suite.jsonl
}

# write_pair COST PEAK [SEED-COUNT]: writes the baseline's and the arm's rows to pair.jsonl.
write_pair() {
    print_rows one base 1000 1000 "${@:3}" >pair.jsonl
    print_rows one arm "$@" >>pair.jsonl
}

# assert_verdict EXPECTED COST PEAK
assert_verdict() {
    write_pair "${@:2}"
    assert_report 0 "arm against base: $1 " pair.jsonl
}

# write_variant CONDITION FILTER: writes suite.jsonl to variant.jsonl, with the jq FILTER applied to
# the rows that meet CONDITION.
write_variant() {
    jq -c "if $1 then $2 else . end" suite.jsonl >variant.jsonl
}

test_better() {
    assert_verdict better 900 1000
    assert_report 0 "arm 0.900 [0.900, 0.900] 0.900 [0.900, 0.900] 1.000 [1.000, 1.000] better" pair.jsonl
    assert_status 0 gclab report pair.jsonl --expect better,equivalent
    assert_error 1 "the verdict is 'better'" gclab report pair.jsonl --expect worse
    assert_rejected "did you mean 'better'" gclab report pair.jsonl --expect beter
    assert_report 0 "base 33 of 100 33% [25%, 43%]" pair.jsonl --budget 4400k
    assert_report 0 "3.815 MiB 3.815 MiB 4.129 MiB 4.768 MiB 4.768 MiB 2 100" pair.jsonl
}

test_other_verdicts() {
    assert_verdict worse 1000 1200
    assert_verdict trade-off 900 1200
    assert_report 0 "arm against base: trade-off" pair.jsonl --metrics instructions,instructions,peak_pages_bytes
    assert_verdict equivalent 1003 1000
    assert_verdict equivalent 1000 1000
    assert_report 0 "base and arm behaved identically" pair.jsonl
}

test_summary_leads_the_report() {
    write_pair 900 1200
    gclab report pair.jsonl >report.txt
    assert_equal "the first line" \
        "On one, arm is a trade-off against base: instructions 10.0% lower, peak memory 20.0% higher." \
        "$(sed -n 1p report.txt)"
    assert_report 0 "identical peak memory; but instructions 100.0% higher on two." suite.jsonl
}

test_bounds() {
    assert_verdict "no better" 1010 1000
    assert_report 0 "instructions +1.00% [+0.99%, +1.01%], no better, at most +1.01%" pair.jsonl
    assert_status 0 gclab report pair.jsonl --expect inconclusive
    assert_error 1 "not as expected" gclab report pair.jsonl --expect no-worse
    write_pair 990 1000
    edit_rows 'if .gc == "arm" then .instructions *= [0.99, 1.01][.seed % 2] else . end' pair.jsonl
    assert_report 0 "arm against base: no worse" pair.jsonl
    assert_status 0 gclab report pair.jsonl --expect no-worse
    write_pair 1000 1000
    edit_rows 'if .gc == "arm" then .peak_pages_bytes *= [0.8, 1.25][.seed % 2] else . end' pair.jsonl
    assert_report 0 "arm against base: at most +5." pair.jsonl
    assert_report 0 "arm against base: inconclusive" pair.jsonl --metrics peak_pages_bytes
    edit_rows 'if .gc == "arm" then .instructions *= 0.5 else . end' pair.jsonl
    assert_report 0 "arm against base: better or trade-off" pair.jsonl
}

test_every_named_metric_counts() {
    write_pair 1150 1000
    edit_rows 'if .gc == "arm" then .longest_pause_instructions /= 5 else . end' pair.jsonl
    assert_report 0 "arm against base: worse " pair.jsonl
    assert_report 0 "arm against base: trade-off" pair.jsonl --metrics instructions,longest_pause_instructions
    assert_contains "the metric has its own verdict" "longest pause -80.0% [-80.0%, -80.0%] better" "$stdout_file"
    edit_rows 'if .gc == "arm" then .longest_pause_instructions = 0 else . end' pair.jsonl
    assert_report 0 "arm against base: trade-off" pair.jsonl --metrics instructions,longest_pause_instructions
    edit_rows '.longest_pause_instructions = 0' pair.jsonl
    assert_report 0 "arm against base: worse " pair.jsonl --metrics instructions,longest_pause_instructions
}

test_identical_peaks_are_equivalent() {
    assert_verdict equivalent 1003 1000 30
    assert_report 0 "peak memory +0.00% [+0.00%, +0.00%], equivalent, identical on every seed" pair.jsonl
    edit_rows '.peak_pages_bytes *= 10 | if [.gc, .seed] == ["arm", 3] then .peak_pages_bytes += 65536 else . end' pair.jsonl
    assert_status 0 gclab report pair.jsonl --expect equivalent
}

test_csv_has_the_deciding_interval() {
    write_pair 1000 1020 30
    disable_gnuplot
    assert_status 0 gclab report pair.jsonl -o out
    assert_match "a peak's interval includes the allowance for a missed mode" \
        ',peak_pages_bytes,ratio,,30,1,1.02,1.02,1.02,0.9995[0-9]*,1.0408[0-9]*,inconclusive,inconclusive,' out/comparisons.csv
}

test_allocator_holes() {
    write_pair 1000 1300
    edit_rows '.peak_bytes = 3000000' pair.jsonl
    assert_report 0 "holes make the difference in peak memory: without them, peak_bytes is +0.00%" pair.jsonl
    edit_rows '.peak_bytes = .peak_pages_bytes - 100000' pair.jsonl
    assert_no_match "a change in the collector's own footprint gets no remark" holes <(gclab report pair.jsonl)
}

test_caught_out_of_memory_error() {
    write_pair 90 1000
    edit_rows '.out_of_memory_errors = if .gc == "arm" then 1 else 0 end' pair.jsonl
    assert_report 1 "arm against base: invalid" pair.jsonl
    assert_contains "the message names the cause and the key" \
        "caught an out-of-memory error, and is no measurement unless 'expect-out-of-memory' is set" "$stdout_file"
    assert_report 0 "arm against base: better" pair.jsonl --expect-out-of-memory
    write_experiment "$two_arms"',"rule":["instructions < -2%"]' <pair.jsonl
    assert_report 1 "By the rule: undecided" out/results.jsonl
    write_experiment "$two_arms"',"rule":["instructions < -2%"],"expects_out_of_memory":true' <pair.jsonl
    assert_report 0 "By the rule: accept" out/results.jsonl
    edit_rows '.heap_factor = 2' pair.jsonl
    assert_report 0 "Of those, 100 caught the out-of-memory error" pair.jsonl
    assert_contains "a sweep has a gap" "arm at 2x heap against base: invalid" "$stdout_file"
}

test_few_seeds() {
    write_pair 1003 985 30
    assert_report 0 "would need 100 seeds" pair.jsonl
    write_pair 900 1000 30
    edit_rows 'if [.gc, .seed] == ["arm", 3] then .peak_pages_bytes += 131072 else . end' pair.jsonl
    assert_report 0 "Why better: peak memory did not offset it, but a rare step" pair.jsonl
    write_pair 500 1000 10
    assert_report 0 "Why inconclusive: a verdict needs at least 20 seeds" pair.jsonl
}

# Times are comparable only within one machine; exact counts are comparable across machines.
test_several_hosts() {
    print_rows one base 1000 1000 20 0 '"host":"a","seconds":2,' >hosts.jsonl
    print_rows one arm 900 1000 20 0 '"host":"b","seconds":1,' >>hosts.jsonl
    assert_report 1 "Why invalid: time came from two machines within a pair" hosts.jsonl --metrics seconds
    assert_report 0 "arm against base: better" hosts.jsonl
    assert_report 0 "made on several machines" hosts.jsonl
    edit_rows 'with_entries(select(.key | startswith("instructions") | not)) | .host = "a"' hosts.jsonl
    assert_no_match "rows of one host without counts get neither note" "identically|several machines" <(gclab report hosts.jsonl)
}

test_several_workloads() {
    assert_report 0 "geomean arm 1.000 [1.000, 1.000]" suite.jsonl
    assert_report 0 "from -50.0% on one to +100.0% on two" suite.jsonl
    assert_report 0 "Why trade-off: gains on some workloads cancel losses on others. - Workloads: 1 better, 1 worse." suite.jsonl
    assert_error 1 "'worse' for arm, two" gclab report suite.jsonl --expect trade-off,better --everywhere
    write_variant true '.collections_minor = 0 | .collections_full = 0'
    assert_report 0 "Why inconclusive: no run collected" variant.jsonl
}

test_zero_metric() {
    write_variant '.workload == "two"' '.instructions_gc = 0'
    assert_report 0 "over 1 of 2 workloads" variant.jsonl
    assert_status 1 env PATH=/nowhere "$GCLAB" plot variant.jsonl ratios -o zero
    assert_contains "the plot states the geomean's workload count" "(geomean of 1)" zero/plots/ratios.gp
    assert_report 0 "arm against base: better" variant.jsonl --metrics instructions_gc
    write_variant '.workload == "two" and .gc == "base"' '.instructions_gc = 0'
    assert_report 0 "Why inconclusive: collector instr. changed on a workload that has no ratio" \
        variant.jsonl --metrics instructions_gc
}

# assert_invalid REASON FILTER [SEED]: the comparison is invalid once the jq FILTER has changed the
# arm's rows of workload two, or only that of SEED.
assert_invalid() {
    write_variant ".workload == \"two\" and .gc == \"arm\"${3:+ and .seed == $3}" "$2"
    assert_report 1 "arm against base: invalid - Why invalid: on two, $1" variant.jsonl
    assert_contains "an invalid comparison has no geomean" "geomean arm - - - invalid" "$stdout_file"
}

test_mismatched_rows() {
    assert_invalid "the rows mix two values of 'build'" '.build = "b2"'
    assert_invalid "the rows mix two values of 'build'" '.build = "b2"' 7
    assert_invalid "the rows mix two values of 'counter'" '.counter = "pmu"'
    for name in cap_bytes heap_bytes padding_bytes stress slice; do
        assert_invalid "the rows mix two values of '$name'" ".$name = 4096" 7
    done
    assert_invalid "the rows mix two values of 'stress'" '.stress = 9'
    assert_invalid "the rows mix two values of 'build'" '.build = null'
    assert_invalid "the arms' output differs at seed 7" '.output_hash = "p"' 7
    assert_invalid "the arms' graph_hash differs at seed 7" '.graph_hash = "h7"' 7
    assert_invalid "1 of 100 pairs are missing" empty 7
    write_variant '.workload == "two"' '.build = "b2"'
    assert_report 1 "Why invalid: the workloads mix two values of 'build'" variant.jsonl
}

test_failed_run() {
    assert_invalid "arm failed 1 of 100 runs (timeout)" '.status = "timeout"' 7
    assert_report 1 "Seed 7: timeout. gclab run --seed 7" variant.jsonl
    assert_status 1 env PATH=/nowhere "$GCLAB" report variant.jsonl -o out
    assert_equal "two tables state the count of successful runs" 2 "$(count_matches -F '| arm (99 of 100 runs) |' out/report.md)"
    assert_contains "a plot states the count of successful runs" "arm (99 of 100 runs)" out/plots/bmu-two.gp
}

test_skipped_run_is_not_a_failed_run() {
    assert_invalid "arm skipped 100 runs after a timeout" '.status = "skipped"'
    assert_invalid "arm failed 1 of 8 runs (timeout) and skipped 92 runs" \
        'if .seed == 7 then .status = "timeout" elif .seed > 7 then .status = "skipped" else . end'
}

test_plugin_path_may_differ() {
    write_variant '.gc == "arm"' '. + {arm: "arm", plugin_hash: "p", gc: (if .seed == 7 then "b.c,n=1" else "a.c,n=1" end)}'
    assert_status 0 gclab report variant.jsonl
    edit_rows 'if .seed == 8 and .arm == "arm" then .gc = "a.c,n=2" else . end' variant.jsonl
    assert_report 1 "two values of 'gc'" variant.jsonl
}

test_output_may_differ_if_collection_is_observed() {
    for observer in base arm; do
        write_variant '.seed == 7' ".observes_collection = (.gc == \"$observer\") | .output_hash = .gc"
        assert_report 0 "Caution: the outputs differ in 2 pairs" variant.jsonl
        assert_contains "the summary says so" "their outputs differ." "$stdout_file"
    done
    edit_rows 'if .seed == 8 then .output_hash = .gc else . end' variant.jsonl
    assert_report 1 "the arms' output differs at seed 8" variant.jsonl
}

# write_experiment PLAN-FIELDS: creates the directory `out`, with the rows on standard input.
write_experiment() {
    mkdir -p out
    cat >out/results.jsonl
    echo "{\"format\":1,\"workloads\":[\"one\"],\"seeds\":100,$1}" >out/plan.json
}
two_arms='"arms":[{"name":"base"},{"name":"arm"}]'

test_partial_experiment() {
    print_rows one arm 900 1030 60 | cat base.jsonl - | write_experiment "$two_arms"
    assert_report 0 "partial: it has 160 of 200 runs" out/results.jsonl
    assert_report 0 "Why inconclusive: only 60 of 100 pairs have run" out/results.jsonl
}

test_rules() {
    write_pair 900 1030
    write_experiment "$two_arms"',"rule":["instructions < -2%","p95 peak_pages_bytes < 5% everywhere"]' <pair.jsonl
    assert_status 0 gclab report out/results.jsonl --expect accept
    write_experiment "$two_arms"',"rule":["instructions < -2%","p95 peak_pages_bytes < 2%"]' <pair.jsonl
    assert_error 1 "the rule's result is 'reject'" gclab report out/results.jsonl --expect accept
    write_experiment "$two_arms"',"rule":["max peak_pages_bytes < 5%"]' <pair.jsonl
    assert_report 0 "this statistic needs 299 seeds" out/results.jsonl
}

test_invalid_stored_rule() {
    write_experiment "$two_arms"',"rule":["instructions is low"]' <base.jsonl
    assert_rejected "instructions is low" gclab report out/results.jsonl
}

test_control_arm() {
    write_pair 900 1030
    arms='"arms":[{"name":"base"},{"name":"arm"},{"name":"control","seed_offset":2100}]'
    print_rows one control 1000 1000 100 2100 | cat pair.jsonl - | write_experiment "$arms"
    assert_report 0 "arm against base: trade-off" out/results.jsonl
    print_rows one control 1050 1000 100 2100 | cat pair.jsonl - | write_experiment "$arms"
    assert_report 0 "Why inconclusive: the A/A control differs from the baseline" out/results.jsonl
    gclab report out/results.jsonl --against out/results.jsonl >builds.txt
    assert_contains "two builds are compared on each arm" "one under arm" builds.txt
    assert_no_match "two builds are not compared on the control" "under control" builds.txt
}

# In a sweep, running out of memory is a valid outcome, but that heap size has no ratio.
test_out_of_memory_in_sweep() {
    for factor in 1 2; do
        print_rows one base 1000 1000 100 0 "\"heap_factor\":$factor,"
        print_rows one arm 900 1500 100 0 "\"heap_factor\":$factor,"
    done >sweep.jsonl
    edit_rows 'if [.gc, .seed, .heap_factor] == ["arm", 3, 1] then .status = "out-of-memory" else . end' sweep.jsonl
    assert_report 0 "arm against base: invalid at 1x; better at 2x" sweep.jsonl
}

test_two_builds() {
    print_rows one base 1050 1000 | jq -c '.build = "b2" | .graph_hash = "g2\(.seed)"' >new.jsonl
    assert_report 0 "This compares two builds" new.jsonl --against base.jsonl
    assert_error 1 "the verdict is 'worse'" gclab report new.jsonl --against base.jsonl --expect better,equivalent
    for size in 1 2; do
        print_rows one base 1000 1000 100 0 "\"heap_factor\":2,\"heap_bytes\":$((size << 20))," >budget$size.jsonl
    done
    assert_report 1 "two values of 'heap_bytes'" budget2.jsonl --against budget1.jsonl
    assert_report 1 "heap factor 2 is only in the old results" base.jsonl --against budget1.jsonl
    print_rows one base 1000 1000 100 1 >shifted.jsonl
    assert_report 1 "the arms ran different seeds" shifted.jsonl --against base.jsonl
}

test_two_builds_with_different_parts() {
    jq -c 'select(.workload == "one")' suite.jsonl >one.jsonl
    assert_report 1 "Not compared: workload 'two' is only in the old results" one.jsonl --against suite.jsonl
    assert_report 1 "Not compared: workload 'two' is only in the new results" suite.jsonl --against one.jsonl
    assert_report 1 "Not compared: arm 'arm' is only in the old results" base.jsonl --against one.jsonl
}

test_two_builds_may_differ_in_perturbation_ranges() {
    jq -c '.ballast_range_bytes = 100000' base.jsonl >old.jsonl
    jq -c '.ballast_range_bytes = 100008 | .build = "b2"' base.jsonl >new.jsonl
    assert_status 0 gclab report new.jsonl --against old.jsonl --expect equivalent
    assert_invalid "the rows mix two values of 'ballast_range_bytes'" '.ballast_range_bytes = 100008'
}

run_tests "$@"
