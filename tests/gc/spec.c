/* Parsing and formatting of a strategy's options. */
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "gc/spec.h"
#include "strategies/list.h"

#include <cmocka.h>

static void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("expected '%s' to contain '%s'", text, part);
}

static void assert_parsed_as(const Strategy *strategy, const char *options, const char *part) {
    Spec spec;
    char text[SPEC_MAX_TEXT];
    if (!spec_parse(&spec, strategy, options, text))
        fail_msg("%s", text);
    spec_format_options(&spec, text);
    assert_contains(text, part);
}

static void assert_rejected(const Strategy *strategy, const char *options, const char *part) {
    Spec spec;
    char error[SPEC_MAX_TEXT];
    assert_false(spec_parse(&spec, strategy, options, error));
    assert_contains(error, part);
}

static void test_case_whitespace_and_units_are_normalized(UNUSED void **state) {
    assert_parsed_as(&strategy_cards, "card-size=4096", "card-size=4K,");
    assert_parsed_as(&strategy_cards, " Card-Size = 4 KiB , ", "card-size=4K,");
    assert_parsed_as(&strategy_cards, "min-growth=1.5mb", "min-growth=1536K,");
    assert_parsed_as(&strategy_minor, "promote", "promote=on");
    assert_parsed_as(&strategy_minor, "first-full=false", "first-full=off");
    assert_parsed_as(&strategy_minor, "growth=1.125", "growth=1.125,");
    assert_parsed_as(&strategy_minor, "sqrt-scale=9,sizing=sqrt", "sizing=sqrt,sqrt-scale=9,");
}

static void test_format_parse_round_trip(UNUSED void **state) {
    for (const Strategy *const *strategy = strategies; *strategy; strategy++) {
        Spec first, second;
        char text[SPEC_MAX_TEXT], error[SPEC_MAX_TEXT];
        assert_true(spec_parse(&first, *strategy, "capacity-growth=1.25", error));
        spec_format_options(&first, text);
        assert_true(spec_parse(&second, *strategy, text, error));
        assert_memory_equal(first.values, second.values, sizeof first.values);
    }
}

static void test_error_messages(UNUSED void **state) {
    assert_rejected(&strategy_cards, "cardsize=64", "cards has no option 'cardsize'");
    assert_rejected(&strategy_cards, "cardsize=64", " card-size,");
    assert_rejected(&strategy_cards, "card-size=500", "a power of two from 16 to 1M, not '500'");
    assert_rejected(&strategy_cards, "card-size", "option 'card-size' must be");
    assert_rejected(&strategy_minor, "walk=fast", "must be plans or generic, not 'fast'");
    assert_rejected(&strategy_minor, "promote=2", "on or off");
    assert_rejected(&strategy_minor, "promote,promote=off", "given twice");
    const char *bad_numbers[] = {"full-every=0",   "full-every=-1",   "full-every=1.5",
                                 "full-every=16K", "full-every=0x10", "full-every=99999999999",
                                 "growth=nan",     "growth=1.0001",   "growth=2x",
                                 "min-growth=1T",  "min-growth="};
    for (size_t i = 0; i < COUNT_OF(bad_numbers); i++)
        assert_rejected(&strategy_minor, bad_numbers[i], "must be");
}

static void test_an_option_that_would_be_ignored_is_an_error(UNUSED void **state) {
    assert_rejected(&strategy_none, "growth=3", "none has no option 'growth'");
    assert_rejected(&strategy_compact, "full-every=4", "compact has no option");
    assert_rejected(&strategy_minor, "sizing=sqrt,growth=3", "'growth' would be ignored");
    assert_rejected(&strategy_minor, "sqrt-scale=3", "it needs sizing=sqrt");
    assert_rejected(&strategy_minor, "young-extra-max=1M", "it needs young-extra");

    Spec spec;
    char error[SPEC_MAX_TEXT];
    assert_true(spec_parse(&spec, &strategy_minor, "promote,slack=never", error));
    assert_null(spec_find_budget_conflict(&spec));
    assert_true(spec_parse(&spec, &strategy_minor, "growth=3", error));
    assert_string_equal(spec_find_budget_conflict(&spec)->name, "growth");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_case_whitespace_and_units_are_normalized),
        cmocka_unit_test(test_format_parse_round_trip),
        cmocka_unit_test(test_error_messages),
        cmocka_unit_test(test_an_option_that_would_be_ignored_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
