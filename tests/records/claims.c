/* The parsing of published values, the verdicts of intervals, and the functions of formulas. */
#include "analysis/records/claim.h"

#include <math.h>
#include <setjmp.h>

#include <cmocka.h>

static Expectation parse_expectation(Quantity quantity, const char *published, const char *margin) {
    g_autoptr(ConfigNode) published_node = config_create(CONFIG_TEXT, "published", published);
    g_autoptr(ConfigNode) margin_node = config_create(CONFIG_TEXT, "margin", margin);
    return expectation_parse(quantity, published_node, margin_node);
}

static void assert_accepted_range(Expectation expectation, double low, double high) {
    Range range = expectation.accepted;
    assert_true(range.low == low || fabs(range.low - low) < 1e-9);
    assert_true(range.high == high || fabs(range.high - high) < 1e-9);
}

static void test_parse_values_and_margins(UNUSED void **state) {
    assert_accepted_range(parse_expectation(QUANTITY_RATIO, "-2%", "50% of effect"), 0.97, 0.99);
    assert_accepted_range(parse_expectation(QUANTITY_RATIO, "6/4", "0.1"), 1.4, 1.6);
    assert_accepted_range(parse_expectation(QUANTITY_RATIO, "+60% to +10%", "50% of effect"), 1.05,
                          1.9);
    assert_accepted_range(parse_expectation(QUANTITY_SHARE, "at most 2%", "50% of effect"),
                          -INFINITY, 0.03);
    assert_accepted_range(parse_expectation(QUANTITY_VALUE, "at least 100", "0"), 100, INFINITY);
    assert_accepted_range(parse_expectation(QUANTITY_DIFFERENCE, "-8", "25% of effect"), -10, -6);

    g_autoptr(ConfigNode) margins = config_create(CONFIG_LIST, "margin", NULL);
    g_autoptr(ConfigNode) relative = config_create(CONFIG_TEXT, "margin", "50% of effect");
    g_autoptr(ConfigNode) absolute = config_create(CONFIG_TEXT, "margin", "1%");
    config_append(margins, relative);
    config_append(margins, absolute);
    g_autoptr(ConfigNode) published = config_create(CONFIG_TEXT, "published", "1 to 1.4");
    assert_accepted_range(expectation_parse(QUANTITY_RATIO, published, margins), 0.99, 1.6);
}

static void test_evaluate_intervals(UNUSED void **state) {
    static const struct {
        const char *published;
        double low, high;
        Quantity quantity;
        ClaimVerdict verdict;
    } cases[] = {
        {"1.5", 1.41, 1.59, QUANTITY_RATIO, CLAIM_REPRODUCED},
        {"1.5", 1.3, 1.5, QUANTITY_RATIO, CLAIM_SAME_DIRECTION},
        {"1.5", 2, 3, QUANTITY_RATIO, CLAIM_SAME_DIRECTION},
        {"1.5", 0.9, 1.5, QUANTITY_RATIO, CLAIM_INCONCLUSIVE},
        {"1.5", 0.9, 1.1, QUANTITY_RATIO, CLAIM_CONTRADICTED},
        {"1.5", 1, 1, QUANTITY_RATIO, CLAIM_CONTRADICTED},
        {"1.5", NAN, NAN, QUANTITY_RATIO, CLAIM_INCONCLUSIVE},
        {"0.5", 0.8, 0.9, QUANTITY_RATIO, CLAIM_SAME_DIRECTION},
        {"0.5", 1.1, 1.2, QUANTITY_RATIO, CLAIM_CONTRADICTED},
        {"1", 1.2, 1.3, QUANTITY_RATIO, CLAIM_CONTRADICTED},
        {"at least -1%", 0.5, 0.6, QUANTITY_RATIO, CLAIM_CONTRADICTED},
        {"at most 2%", 0.2, 0.3, QUANTITY_SHARE, CLAIM_CONTRADICTED},
        {"at most 2%", 0.1, 0.3, QUANTITY_SHARE, CLAIM_INCONCLUSIVE},
        {"-5", -2, -1, QUANTITY_DIFFERENCE, CLAIM_SAME_DIRECTION},
        {"at least 9", INFINITY, INFINITY, QUANTITY_VALUE, CLAIM_REPRODUCED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Expectation expected = parse_expectation(cases[i].quantity, cases[i].published, "0.1");
        Interval measured = {cases[i].low, cases[i].low, cases[i].high};
        assert_string_equal(
            claim_verdict_names[expectation_evaluate(cases[i].quantity, expected, measured)],
            claim_verdict_names[cases[i].verdict]);
    }
}

static double call_function(const char *name, const double x[4], const double y[4]) {
    char *error;
    const FormulaFunction *function = formula_find_function(name, &error);
    assert_non_null(function);
    double first[] = {x[0], x[1], x[2], x[3]}, second[] = {y[0], y[1], y[2], y[3]};
    return function->reduce((FunctionArguments){first, second, 4, function->quantile});
}

static void test_reduce_arguments(UNUSED void **state) {
    const double x[] = {2, 16, 1, 8}, rising[] = {0, 10, 20, 30};
    assert_float_equal(call_function("mean", x, x), 6.75, 1e-6);
    assert_float_equal(call_function("geomean", x, x), 4, 1e-6);
    assert_float_equal(call_function("median", x, x), 5, 1e-6);
    assert_float_equal(call_function("p90", x, x), 13.6, 1e-5);
    assert_float_equal(call_function("min", x, x), 1, 0);
    assert_float_equal(call_function("workload_max", x, x), 16, 0);
    /* x is larger on average, smaller on one seed and tied on another. */
    assert_float_equal(call_function("wrong_winner", x, (double[]){3, 1, 1, 1}), 0.25, 0);
    assert_float_equal(call_function("disagreement", x, x), 0, 0);
    assert_float_equal(call_function("disagreement", x, rising), 0.5, 0);
    assert_float_equal(call_function("crossover", rising, (double[]){3, 1.1, 0.7, 2}), 12.5, 1e-5);
    assert_float_equal(call_function("crossover", rising, (double[]){0.5, 2, 2, 2}), 0, 0);
    assert_true(isinf(call_function("crossover", rising, x)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_parse_values_and_margins),
        cmocka_unit_test(test_evaluate_intervals),
        cmocka_unit_test(test_reduce_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
