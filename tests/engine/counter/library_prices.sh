#!/usr/bin/env bash
# Calibrates the prices in vm/uncounted/charged_calls.c against callgrind. For each case it prints
# the instructions per iteration that are counted, that callgrind measures besides those (alignment
# padding included), and that are charged, and then the error of the row's total.
# Clang executes more padding in some loops, so under it only the totals are checked.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../../lib.sh"
skip_with_sanitizers
# libm's other variants execute other instructions than those that were priced.
if [[ $(uname -m) != x86_64 ]] || ! grep -qw fma /proc/cpuinfo; then skip_test; fi

# calibrate_cases PRELUDE: runs the cases on standard input, each after the code PRELUDE.
calibrate_cases() {
    local iterations expression index=100
    while read -r iterations expression; do
        index=$((index + 1))
        echo "(() => { $1; for (let i = 0; i < $iterations; i++) {
            const x = (i + 0.3183098861837907) / $iterations; $expression; } })();" >"$index.js"
        gclab run --gc none --stats "$index.json" "$index.js" >/dev/null
        printf '%s\t%s\n' "$iterations" "$expression"
    done >cases
    # One process runs all scripts, and dumps its count after each. The last dumps are no script's.
    LD_BIND_NOW=1 valgrind --quiet --tool=callgrind --toggle-collect=vm_run --dump-after=vm_run \
        --combine-dumps=yes --callgrind-out-file=profile \
        "$GCLAB" run --gc none --time-limit 0 ./*.js >/dev/null
    awk -v count=$((index - 100)) '/^totals:/ && ++dumps <= count { print $2 }' profile >totals
    jq -r '[.instructions, .instructions_library] | @tsv' ./*.json | paste totals - cases |
        awk -F '\t' -v is_clang="$(count_matches clang <(gclab --version))" '
            NR == 1 { printf "%9s %9s %9s %7s\n", "counted", "measured", "charged", "error" }
            {
                counted = $2 - $3; measured = $1 - counted; error = ($2 - $1) / $1
                is_accurate = error ^ 2 < 0.1 ^ 2 &&
                    (is_clang || ($3 - measured) ^ 2 < (0.15 * measured + 0.02 * $1) ^ 2)
                printf "%9d %9d %9d %+6.1f%% %s%s\n", counted / $4, measured / $4, $3 / $4,
                    100 * error, $5, is_accurate ? "" : " INACCURATE"
            }' | tee table
    assert_equal "callgrind measures every case" $((index - 100)) "$(wc -l <totals)"
    assert_no_match "each total is within 10%, and each charge within 15% plus 2% of the total" \
        INACCURATE table
}

test_library_functions() {
    calibrate_cases "" < <(grep -v '^#' "$top_srcdir/tests/engine/counter/library_prices.txt")
}

# calibrate_sweep LIVE_DATA: creates enough property names for a sweep, beside that expression.
calibrate_sweep() {
    calibrate_cases "globalThis.live = $1; const names = {}" \
        <<<"9000 names['k' + i] = 1, delete names['k' + i]"
}

test_sweep_of_objects() {
    calibrate_sweep "Array.from({length: 30000}, (_, i) => ({a: i, b: [i]}))"
}

test_sweep_of_numbers() {
    calibrate_sweep "Array(500000).fill(0)"
}

test_sweep_of_shared_references() {
    calibrate_sweep "Array(300000).fill({})"
}

test_sweep_of_weak_entries() {
    calibrate_sweep "[new WeakMap()]; for (let i = 0; i < 15000; i++) live[0].set(live[i + 1] = {}, i)"
}

run_tests "$@"
