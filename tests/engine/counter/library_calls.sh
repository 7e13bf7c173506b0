#!/usr/bin/env bash
# Counted code calls no outside code without a price, and the charges depend on the program alone.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../../lib.sh"
skip_with_sanitizers

# Prints an extended regular expression for each "OBJECT SYMBOL" that counted code may reference.
list_allowed_references() {
    sed '/^#/d; s/.*/^&$/' <<'END'
# Priced in vm/uncounted/charged_calls.c.
vm/.* charged?_.*
vm/runtime/atom_sweep graph_free
# Priced by a charge_*() beside the call.
vm/interpreter/unwind _longjmp
vm/compiler/.* (longjmp|v?snprintf)
# Part of the price of a host block, in gc/uncounted/library_cost.c.
.* (block_resize|block_free|block_free_all|host_blocks|host_is_loading)
gc/arena pages_.*
# Once in a run or a compilation.
.* (_setjmp|__assert_fail|abort|heap_export_image|spec_apply|host_(begin|end)_loading)
# Data, not a function.
vm/natives/compile deferred_library_files
# Measuring, perturbing and verifying, which are no part of the program.
.* ((garbage|phase|refill|retry|verify)_.*|heap_refill_as_control)
.* (barrier_get_slow_path_count|strategy_counter_totals)
# Starting and joining the second thread, which the counted copy does not have.
.* concurrent_.*
END
}

test_outside_calls_have_prices() {
    cd "$build_directory"
    # The object of a deleted source may still be on disk.
    find . -name '*.plain.o' -printf '%P\n' | while read -r object; do
        if [[ -f $top_srcdir/${object%.plain.o}.c ]]; then echo "$object"; fi
    done | xargs nm -gA >"$case_directory/symbols"
    cd "$case_directory"
    awk 'NR == FNR { if ($(NF - 1) != "U") defined[$NF]; next }
        $(NF - 1) == "U" && !($NF in defined) { sub(/\.plain\.o:/, "", $1); print $1, $NF }' \
        symbols symbols >references
    assert_contains "the references include the priced ones" "vm/natives/math charged_sin" references
    assert_empty "every reference from counted code has a price" \
        "$(awk 'NR == FNR { patterns[$0]; next } { for (p in patterns) if ($0 ~ p) next; print }' \
            <(list_allowed_references) references)"
}

test_charges_are_independent_of_the_strategy() {
    cat >program.js <<'END'
const names = {}, weak = new WeakMap(), map = new Map(), kept = [];
for (let i = 1; i < 18000; i++) {
    const key = `${i}`.padEnd(20, "k") + `${i}`.padEnd(20, "é"), object = {key};
    names[key] = 1, delete names[key];
    weak.set(object, [i]), map.set(object, i), map.delete(kept[i % 50]);
    if (i % 3 === 0) kept[i % 50] = object;
    if (i % 500 === 0) print([i ** 1.37, Math.sin(i)].sort()[0].toPrecision(25), key.normalize("NFD"));
}
END
    expected=$(measure_field instructions_library --gc none program.js)
    assert_compare "the program is charged" "$expected" -gt 0
    for strategy in $(list_strategies); do
        assert_equal "instructions_library is the same under $strategy" "$expected" \
            "$(measure_field instructions_library --gc "$strategy" program.js)"
    done
}

# The sweep of property names reads every slot, so it must be rarer where there are more.
test_sweep_cost_is_linear() {
    cat >program.js <<'END'
const count = gclab.size("count", 30000, 1000), live = Array(count * 40).fill(0), names = {};
for (let i = 0; i < count; i++) names[`k${i}`] = 1, delete names[`k${i}`];
END
    small=$(measure_field instructions program.js)
    large=$(measure_field instructions program.js,count=120000)
    assert_compare "4 times the names and slots cost under 5 times as much" "$large" -lt $((5 * small))
}

run_tests "$@"
