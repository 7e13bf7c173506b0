#!/usr/bin/env bash
# Regular expressions are in the instruction counts and the peaks, and can be aborted and retried.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# Both runs allocate the same strings, and differ only in the number of units that the matcher reads.
test_matching_is_counted() {
    skip_with_sanitizers
    echo 'const subject = "a".repeat(100000); print(/^a*$/.test(subject));' >long.js
    echo 'const subject = "a".repeat(100000); print(/^b*$/.test(subject));' >short.js
    long=$(measure_field instructions_mutator long.js)
    short=$(measure_field instructions_mutator short.js)
    assert_compare "each unit costs an instruction or more" $((long - short)) -gt 100000
}

# A search tries no start position inside the run of a leading loop that has failed.
test_leading_loop_is_linear() {
    skip_with_sanitizers
    echo 'print(/(\w+)\s*=/.test("a".repeat(gclab.size("length", 10000, 10))));' >program.js
    small=$(measure_field instructions_mutator program.js)
    large=$(measure_field instructions_mutator program.js,length=40000)
    assert_compare "4 times the length costs under 5 times as much" "$large" -lt $((5 * small))
}

test_backtracking_stack_is_in_the_peak() {
    echo 'print(/^(?:a|ab)*$/.test("a".repeat(500000)));' >ambiguous.js
    echo 'print(/^(?:a|bb)*$/.test("a".repeat(500000)));' >deterministic.js
    ambiguous=$(measure_field peak_bytes ambiguous.js)
    deterministic=$(measure_field peak_bytes deterministic.js)
    assert_compare "500,000 choice points of 12 bytes" $((ambiguous - deterministic)) -gt 5000000
}

test_backtracking_limit_is_catchable() {
    cat >program.js <<'END'
try { /^(a|ab)*$/.test("a".repeat(1e7)); } catch (error) { print(error); }
print(/^(a|ab)*$/.test("aab"));
END
    assert_equal "the output" "RangeError: A regular expression needs more than 256 MiB to backtrack
true" "$(gclab run --counter none program.js)"
}

test_program_size_limit() {
    cat >program.js <<'END'
try { new RegExp("\\p{L}".repeat(20000), "u"); } catch (error) { print(error); }
END
    assert_output_contains "SyntaxError: Invalid regular expression: too large" \
        gclab run --counter none program.js
}

# gc() would drop the cache, so --stress causes the collections.
test_cache_is_bounded() {
    cat >program.js <<'END'
const getLiveBytes = () => {
    for (let i = 0; i < 2000; i++);
    return gclab.stats().live_bytes;
};
const before = getLiveBytes();
for (let i = 0; i < 300; i++) new RegExp(`${i}${"x".repeat(100000)}`.slice(0, 2000));
print(getLiveBytes() - before);
END
    retained=$(gclab run --gc compact --stress 1000 --counter none program.js)
    assert_compare "the bytes that dead patterns retain" "$retained" -lt $((140 * 1024))
}

# Under `none`, no step is retried. At this cap, many compilations and matches are.
test_retries_have_no_effect() {
    cat >program.js <<'END'
let total = 0;
for (let i = 0; i < 3000; i++) {
    const regexp = new RegExp(`(?<number>${i % 400})${"(x)?".repeat(i % 7 ? 1 : 150)}`, "dg");
    total += regexp.exec(`a${i % 400}x`).indices.groups.number[1] + regexp.lastIndex;
}
print(total);
END
    gclab run --gc none --stats expected.json program.js >expected.out
    gclab run --gc compact --heap 672K --stats actual.json program.js >actual.out
    assert_success "the output is the same" cmp expected.out actual.out
    retry_instructions=$(get_field instructions_retry actual.json)
    assert_compare "steps are retried" "$retry_instructions" -gt 0
    assert_equal graph_hash "$(get_field graph_hash expected.json)" "$(get_field graph_hash actual.json)"
}

# Each mandatory iteration matches the empty string, so only the stack's limit ends the loop.
test_huge_count_of_empty_iterations() {
    printf '%s\n' '/(?:B|(?=(a))){2333333333,}\1$/.exec("a");' >program.js
    assert_error 1 "needs more than 256 MiB to backtrack" gclab run program.js
}

run_tests "$@"
