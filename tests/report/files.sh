#!/usr/bin/env bash
# The files that a report writes, and the escaping of users' names in them.
# shellcheck source=tests/report/lib.sh
source "$(dirname "$0")/lib.sh"

create_fixtures() {
    mkdir out
    for workload in one two; do
        print_rows $workload base 1000 1000 20
        print_rows $workload arm 900 1200 20
    done >four.jsonl
    cp four.jsonl out/results.jsonl
    echo '{"format":1,"arms":[{"name":"base"},{"name":"arm"}],"workloads":["one","two"],"seeds":20}' >out/plan.json
    assert_no_warnings out
}

# assert_no_warnings REPORT-ARGUMENT...
assert_no_warnings() {
    assert_status 0 gclab report "$@"
    assert_empty "gclab report $* prints no warning" "$(<"$stderr_file")"
}

test_directory_without_plan_is_read_only() {
    mkdir foreign
    cp four.jsonl foreign/results.jsonl
    echo mine >foreign/report.md
    assert_report 0 "arm against base" foreign
    assert_equal "the user's report.md is unchanged" mine "$(<foreign/report.md)"
}

test_report_contents() {
    for plot in ratios ratios-arm pareto peak-one peak-two phases phases-one bmu-one; do
        assert_contains "$plot.svg is complete" '</svg>' "out/plots/$plot.svg"
        assert_contains "$plot.dat has replay commands" $'\t# gclab run --seed ' "out/plots/$plot.dat"
        assert_contains "report.md shows $plot" "(plots/$plot.svg)" out/report.md
    done
    assert_equal "peak-one.dat has a point for each run" 40 "$(count_matches 'gclab run' out/plots/peak-one.dat)"
    assert_match "a point has its own seed" $'^5.722045898\t[.0-9]+\t2\t# gclab run --seed 2$' out/plots/peak-one.dat
    assert_equal "the line count of results.csv" 81 "$(wc -l <out/results.csv)"
    assert_match "results.csv has unrounded counts" '^1,one,base,0,exact,ok,100000000,80000000,' out/results.csv
    assert_match "comparisons.csv has the geomean" \
        '^geomean,,base,arm,peak_pages_bytes,ratio,,20,2,1.2,.*,worse,trade-off,$' out/comparisons.csv
    assert_equal "report.html's first heading" "Verdict" "$(grep -om1 '<h2>[A-Za-z]*' out/report.html | cut -c5-)"
    assert_equal "report.html loads only data URLs" 'src="data:' "$(grep -oE '(src|href)="[a-z]*:?' out/report.html | sort -u)"
}

test_undeclared_fields_are_kept() {
    edit_rows 'if .seed == 1 then {zone: {a: [1, 2]}} + . + {label: "x"} else . end' four.jsonl
    assert_no_warnings four.jsonl -o extra
    assert_match "undeclared columns come last, in the order first seen" '^format,.*,replay,zone,label$' extra/results.csv
    assert_contains "an object is written as JSON" '--seed 1,"{""a"":[1,2]}",x' extra/results.csv
    assert_match "a row without those fields has empty cells" '--seed 0,,$' extra/results.csv
}

test_skipped_runs_are_not_failures() {
    edit_rows 'if .gc == "arm" and .workload == "one" and .seed > 0
        then .status = (if .seed == 1 then "timeout" else "skipped" end) else . end' four.jsonl
    assert_report 1 "arm failed 1 of 20 runs of one" four.jsonl
    assert_report 1 "Runs skipped after a timeout: 18. They were not started, and did not fail." four.jsonl
    assert_report 1 "arm 1 of 2 50%" four.jsonl --budget 1G
}

test_method_describes_scaled_perturbation() {
    assert_no_match "rows without the scaled perturbation get no description of it" Ballast out/report.md
    edit_rows '. + {perturbation: "scaled", garbage_range_bytes: 393216, garbage_rate: (.seed / 190),
        ballast_range_bytes: (if .workload == "one" then 65536 else 2097152 end)}' out/results.jsonl
    assert_no_warnings out
    assert_match "the method has the maximum of each range" \
        'here is 0 to 2[.0]* MiB.* 0 to 384[.0]* KiB.* here is 0\.10*\. ' out/report.md
}

test_report_is_reproducible() {
    cp -r out first
    gclab report out >/dev/null
    assert_success "a second report writes identical files" diff -r first out
    assert_success "a plot's script runs on its own" env -C out/plots gnuplot peak-one.gp
}

test_stale_plots_are_removed() {
    touch out/plots/mine.gp
    edit_rows '.workloads = ["one"]' out/plan.json
    gclab report out >/dev/null
    assert_success "the removed workload's plot is deleted" test ! -e out/plots/peak-two.svg -a ! -e out/plots/peak-two.dat
    assert_success "the user's file is kept" test -e out/plots/mine.gp
}

test_plot_command() {
    assert_equal "the path of the PDF" out/plots/pareto.pdf "$(gclab plot out pareto --format pdf)"
    assert_equal "the signature of the PDF" %PDF "$(head -c4 out/plots/pareto.pdf)"
    gclab plot four.jsonl distributions --metric instructions --format png -o drawn >/dev/null
    assert_equal "the signature of the PNG" PNG "$(head -c4 drawn/plots/instructions-two.png | tail -c3)"
    assert_error 1 "nothing to draw" gclab plot out sweeps
    assert_rejected "did you mean 'pareto'" gclab plot out paretto
    assert_rejected "is not a gclab output directory" gclab report four.jsonl -o out
}

test_missing_gnuplot() {
    assert_error 0 "cannot run gnuplot" env PATH=/nowhere "$GCLAB" report out
    assert_success "the script is written and the old image deleted" test -s out/plots/peak-one.gp -a ! -e out/plots/peak-one.svg
    assert_contains "report.html has the verdict" 'arm against base: trade-off' out/report.html
}

test_sweep_plots() {
    for factor in 1 2 3; do
        fields="\"heap_factor\":$factor,\"heap_bytes\":$((factor << 20)),"
        print_rows one free 900 1000 5 0 "\"heap_factor\":$factor,"
        print_rows one base $((1000 + 600 / factor)) 1000 5 0 "$fields"
        print_rows one arm 1100 1000 5 0 "$fields"
    done >sweep.jsonl
    edit_rows 'if [.gc, .seed, .heap_factor] == ["arm", 3, 2] then .status = "out-of-memory" else . end' sweep.jsonl
    assert_no_warnings sweep.jsonl -o sweep
    assert_match "the failed run is marked" $'^2\t0\t# gclab run --seed 3$' sweep/plots/sweep-one.dat
    assert_match "the failed run is a gap in the curve" $'^2\t-?nan\t' sweep/plots/sweep-one.dat
    assert_match "a baseline without a budget gives ratios" $'^3\t[0-9]' sweep/plots/sweep-one.dat
    assert_success "the overhead plot is written" test -s sweep/plots/overhead.svg
}

test_many_arms() {
    for arm in {1..145}; do print_rows one "arm$arm" $((1000 + arm)) 1000 1; done >arms.jsonl
    gclab plot <(head -144 arms.jsonl) pareto -o arms >/dev/null
    assert_equal "each arm has a distinct line style" 144 \
        "$(sed -n 's/^set style line [0-9]* //p' arms/plots/pareto.gp | sort -u | wc -l)"
    assert_report 0 "Plots that mark each arm are left out" arms.jsonl
    assert_error 1 "nothing to draw" gclab plot arms.jsonl pareto -o arms
}

test_names_are_escaped() {
    # shellcheck disable=SC2016,SC1003 # these must not be expanded, here or anywhere
    names=('`touch ran`' "';system('touch ran');'" '<script>x</script>' '=cmd|x' '100%s_{a}^b @c $1'
        'é \\' '../../up' 'a\n!touch ran\u001b[2J' "$(printf 'long-%.0s' {1..25})")
    for name in "${names[@]}"; do
        print_rows "${names[0]}" "$name" $((1000 + ${#name})) 1000 2
        print_rows "${names[6]}" "$name" $((1000 + ${#name})) 1000 2
    done >names.jsonl
    assert_no_warnings names.jsonl -o names
    cp "$stdout_file" terminal.txt
    assert_empty "no name runs a command or is used as a path" "$(find . -name ran -o -name 'up*')"
    for text in "${names[0]}" "${names[1]}" "${names[4]}" "é \\<" '&lt;script>'; do
        assert_contains "a plot's legend shows the name" "$text" names/plots/pareto.svg
        assert_contains "a row's label shows the name" "$text" names/plots/phases.svg
    done
    assert_no_match "HTML and SVG escape markup" '<script' names/report.html names/plots/*.svg
    assert_no_match "Markdown escapes markup" '[^\]<script' names/report.md
    assert_no_match "no CSV cell is a formula" '(^|,)"?=' names/results.csv names/comparisons.csv
    assert_no_match "escape characters are removed" $'\e' terminal.txt names/report.md
    LC_ALL=C.UTF-8 assert_no_match "terminal lines fit in 100 columns" '.{101}' terminal.txt
}

run_tests "$@"
