/* Paired effects, lower-bound overhead and verdicts. */
#include "analysis/stats/effect.h"

#include "analysis/stats/bootstrap.h"
#include "analysis/stats/verdict.h"
#include "tests/stats/numbers.h"

enum { SEEDS = 30 };

static const Estimand PAIRED = {.kind = ESTIMAND_PAIRED}, MEAN = {.kind = ESTIMAND_MEAN},
                      MEDIAN = {ESTIMAND_QUANTILE, 0.5}, P95 = {ESTIMAND_QUANTILE, 0.95};

static void fill_lognormal(double *values, size_t count, double median, double sigma) {
    for (size_t i = 0; i < count; i++)
        values[i] = median * exp(sigma * draw_normal());
}

static void test_student_critical_values(UNUSED void **state) {
    assert_near(student_get_critical_value(0.95, 1), 12.7062, 1e-4);
    assert_near(student_get_critical_value(0.95, 2), 4.3027, 1e-4);
    assert_near(student_get_critical_value(0.95, 29), 2.0452, 1e-4);
    assert_near(student_get_critical_value(0.999, 10), 4.5869, 1e-4);
    assert_near(student_get_critical_value(0.95, 100000), 1.9600, 1e-4);
}

static void test_estimands_differ(UNUSED void **state) {
    Pairs pairs = {(double[]){1, 4, 10}, (double[]){1, 1, 40}, 1, 3};
    assert_near(effect_estimate_ratio(pairs, PAIRED, 1).interval.value, 1, 1e-12);
    assert_near(effect_estimate_ratio(pairs, MEAN, 1).interval.value, 14.0 / 5, 1e-12);
    assert_near(effect_estimate_ratio(pairs, MEDIAN, 1).interval.value, 1.0 / 4, 1e-12);
    assert_near(effect_estimate_ratio(pairs, P95, 1).interval.value, 36.1 / 9.4, 1e-12);
    assert_near(effect_estimate_difference(pairs, 1).interval.value, 9, 1e-12);
}

static void test_swapping_arms_inverts_interval(UNUSED void **state) {
    double a[2 * SEEDS], b[2 * SEEDS];
    fill_lognormal(a, COUNT_OF(a), 1e9, 0.2);
    fill_lognormal(b, COUNT_OF(b), 2e9, 0.4);
    const Estimand estimands[] = {PAIRED, MEAN, P95};
    for (size_t i = 0; i < COUNT_OF(estimands); i++) {
        Interval forward = effect_estimate_ratio((Pairs){a, b, 2, SEEDS}, estimands[i], 1).interval;
        Interval inverse = effect_estimate_ratio((Pairs){b, a, 2, SEEDS}, estimands[i], 1).interval;
        assert_true(forward.low < forward.value && forward.value < forward.high);
        assert_near(forward.value * inverse.value, 1, 1e-9);
        assert_near(forward.low * inverse.high, 1, 1e-6);
        assert_near(forward.high * inverse.low, 1, 1e-6);
    }
}

static void test_resampling_preserves_pairs(UNUSED void **state) {
    double a[SEEDS], b[SEEDS];
    fill_lognormal(a, SEEDS, 1e9, 1);
    for (size_t i = 0; i < SEEDS; i++)
        b[i] = 1.25 * a[i];
    const Estimand estimands[] = {PAIRED, MEAN, MEDIAN};
    for (size_t i = 0; i < COUNT_OF(estimands); i++) {
        Interval ratio = effect_estimate_ratio((Pairs){a, b, 1, SEEDS}, estimands[i], 1).interval;
        assert_near(ratio.low, 1.25, 1e-5);
        assert_near(ratio.high, 1.25, 1e-5);
    }
}

enum { MAX_RESAMPLES = 500 };

static double compute_resample_mean(const size_t *seed_indices, void *values) {
    double sum = 0;
    for (size_t i = 0; i < SEEDS; i++)
        sum += ((double *)values)[seed_indices[i]];
    return sum / SEEDS;
}

static void test_generic_statistic_uses_same_resamples(UNUSED void **state) {
    double values[SEEDS];
    for (size_t i = 0; i < SEEDS; i++)
        values[i] = sqrt((double)i);
    Replicates expected, actual;
    bootstrap_replicate_mean(&expected, values, SEEDS);
    bootstrap_replicate(&actual, compute_resample_mean, values, SEEDS, MAX_RESAMPLES);
    assert_int_equal(actual.count, MAX_RESAMPLES);
    assert_near(actual.observed, expected.observed, 1e-12);
    for (size_t i = 0; i < MAX_RESAMPLES; i++)
        assert_near(actual.values[i], expected.values[i], 1e-5);
}

/* Copies of one workload add no evidence, and their product would overflow. */
static void test_workloads_are_resampled_jointly(UNUSED void **state) {
    enum { COPIES = 100 };
    static double a[COPIES * SEEDS], b[COPIES * SEEDS];
    fill_lognormal(a, SEEDS, 1e3, 0.1);
    fill_lognormal(b, SEEDS, 1e12, 0.1);
    for (size_t i = SEEDS; i < COUNT_OF(a); i++) {
        a[i] = a[i % SEEDS];
        b[i] = b[i % SEEDS];
    }
    Interval one = effect_estimate_ratio((Pairs){a, b, 1, SEEDS}, PAIRED, 1).interval;
    Interval all = effect_estimate_ratio((Pairs){a, b, COPIES, SEEDS}, PAIRED, 1).interval;
    assert_near(all.low / one.low, 1, 1e-6);
    assert_near(all.high / one.high, 1, 1e-6);
}

static void test_bootstrap_matches_student_on_normal_data(UNUSED void **state) {
    static double a[3000], b[3000];
    fill_lognormal(a, COUNT_OF(a), 100, 0.05);
    fill_lognormal(b, COUNT_OF(b), 110, 0.05);
    for (size_t seeds = SEEDS; seeds <= COUNT_OF(a); seeds *= 10) {
        Pairs pairs = {a, b, 1, seeds};
        Effect effect = effect_estimate_ratio(pairs, PAIRED, 48);
        Interval student = effect_get_student_interval(pairs);
        double tolerance = (student.high - student.low) / 10;
        assert_near(effect.interval.low, student.low, tolerance);
        assert_near(effect.interval.high, student.high, tolerance);
        assert_true(effect.corrected.high > student.high + 2 * tolerance);
    }
}

static void test_one_seed_gives_no_interval(UNUSED void **state) {
    Interval ratio =
        effect_estimate_ratio((Pairs){(double[]){2}, (double[]){3}, 1, 1}, PAIRED, 1).interval;
    assert_near(ratio.value, 1.5, 1e-12);
    assert_true(isnan(ratio.low) && isnan(ratio.high));
    assert_int_equal(verdict_classify_ratio(ratio, 0.01), VERDICT_INCONCLUSIVE);
}

static void test_extreme_quantiles_need_more_seeds(UNUSED void **state) {
    assert_int_equal(effect_get_min_seeds(MEDIAN), 20);
    assert_int_equal(effect_get_min_seeds(P95), 59);
    assert_int_equal(effect_get_min_seeds((Estimand){ESTIMAND_QUANTILE, 0.99}), 299);
}

static void test_overhead_is_relative_to_min_mutator_cost(UNUSED void **state) {
    Costs first = {(double[]){110, 130}, (double[]){15, 15}};
    Costs second = {(double[]){130, 130}, (double[]){30, 30}};
    /* The second configuration fails on the second workload. */
    Costs costs[] = {first, second, first, {}};
    Interval overheads[6];
    size_t min_configurations[2];
    effect_estimate_overheads((CostTable){costs, 2, 2, 2}, overheads, min_configurations);
    assert_int_equal(min_configurations[0], 1);
    assert_int_equal(min_configurations[1], 0);
    assert_near(overheads[0].value, 1.2, 1e-12);
    assert_near(overheads[1].value, 1.3, 1e-12);
    /* Its own runs do not vary, but in some resamples the other configuration costs less. */
    assert_true(overheads[1].high >= 130.0 / 95);
    assert_near(overheads[4].value, sqrt(1.2 * 120 / 105), 1e-12);
    assert_true(isnan(overheads[3].value) && isnan(overheads[5].value));
}

static MetricVerdict classify_interval(double low, double high) {
    Interval ratio = {sqrt(low * high), low, high};
    return (MetricVerdict){verdict_classify_ratio(ratio, 0.02), ratio};
}

static void test_verdict_thresholds(UNUSED void **state) {
    assert_int_equal(classify_interval(0.9, 0.9803).verdict, VERDICT_BETTER);
    assert_int_equal(classify_interval(0.9, 0.9805).verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(classify_interval(1.021, 1.1).verdict, VERDICT_WORSE);
    assert_int_equal(classify_interval(1.019, 1.1).verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(classify_interval(0.9805, 1.019).verdict, VERDICT_EQUIVALENT);
}

static void test_verdict_must_exclude_trade_off(UNUSED void **state) {
    MetricVerdict better = classify_interval(0.8, 0.9), worse = classify_interval(1.1, 1.2),
                  same = classify_interval(0.99, 1.01);
    MetricVerdict no_higher = classify_interval(0.9, 1), no_lower = classify_interval(1, 1.1);
    const struct {
        MetricVerdict a, b;
        Verdict verdict;
    } cases[] = {
        {better, better, VERDICT_BETTER},        {better, same, VERDICT_BETTER},
        {better, no_higher, VERDICT_BETTER},     {better, no_lower, VERDICT_INCONCLUSIVE},
        {worse, no_lower, VERDICT_WORSE},        {worse, no_higher, VERDICT_INCONCLUSIVE},
        {better, worse, VERDICT_TRADE_OFF},      {same, same, VERDICT_EQUIVALENT},
        {same, no_higher, VERDICT_INCONCLUSIVE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(
            verdict_combine_metrics((MetricVerdict[]){cases[i].a, cases[i].b}, 2, 0.02),
            cases[i].verdict);
        assert_int_equal(
            verdict_combine_metrics((MetricVerdict[]){cases[i].b, cases[i].a}, 2, 0.02),
            cases[i].verdict);
    }
}

static void test_every_metric_counts(UNUSED void **state) {
    MetricVerdict metrics[] = {classify_interval(1.1, 1.2), classify_interval(0.99, 1.01),
                               classify_interval(0.2, 0.3)};
    assert_int_equal(verdict_combine_metrics(metrics, 2, 0.02), VERDICT_WORSE);
    assert_int_equal(verdict_combine_metrics(metrics, 3, 0.02), VERDICT_TRADE_OFF);
}

static void test_bounds_of_inconclusive_verdicts(UNUSED void **state) {
    MetricVerdict better = classify_interval(0.8, 0.9), worse = classify_interval(1.1, 1.2),
                  same = classify_interval(0.99, 1.01);
    MetricVerdict no_higher = classify_interval(0.9, 1), no_lower = classify_interval(1, 1.1),
                  wide = classify_interval(0.9, 1.1);
    const struct {
        MetricVerdict metrics[2];
        VerdictBound expected;
    } cases[] = {
        {{same, no_higher}, BOUND_NO_WORSE},
        {{same, no_lower}, BOUND_NO_BETTER},
        {{better, wide}, BOUND_BETTER_OR_TRADE_OFF},
        {{no_higher, worse}, BOUND_WORSE_OR_TRADE_OFF},
        {{same, wide}, BOUND_PARTIAL},
        {{no_higher, no_lower}, BOUND_PARTIAL},
        {{wide, wide}, BOUND_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(verdict_get_bound(cases[i].metrics, 2, 0.02), cases[i].expected);
}

static void test_missed_mode_allowance(UNUSED void **state) {
    Interval one = {1, 1, 1};
    assert_near(verdict_widen_for_missed_mode(one, 30, 1, 0).high, 1.0205, 1e-4);
    assert_near(verdict_widen_for_missed_mode(one, 30, 4, 0).high, 1.0102, 1e-4);
    assert_near(verdict_widen_for_missed_mode(one, 30, 4, 3).high, 1.0051, 1e-4);
    assert_near(verdict_widen_for_missed_mode(one, 30, 1, 1).high, 1, 0);
    assert_near(verdict_widen_for_missed_mode(one, 100, 1, 0).high, 1, 0);
}

/* n = (2.8 sd / effect)^2, with the effect taken from the margin. */
static void test_required_seeds_for_one_percent_effect(UNUSED void **state) {
    const double deviations[] = {0.02, 0.05}, expected_counts[] = {32, 197};
    for (size_t i = 0; i < COUNT_OF(expected_counts); i++) {
        double half_width = 1.96 * deviations[i] / sqrt(SEEDS);
        Interval ratio = {exp(0.01), exp(0.01 - half_width), exp(0.01 + half_width)};
        assert_near(verdict_estimate_required_seeds(ratio, SEEDS, 0), expected_counts[i], 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_student_critical_values),
        cmocka_unit_test(test_estimands_differ),
        cmocka_unit_test(test_swapping_arms_inverts_interval),
        cmocka_unit_test(test_resampling_preserves_pairs),
        cmocka_unit_test(test_generic_statistic_uses_same_resamples),
        cmocka_unit_test(test_workloads_are_resampled_jointly),
        cmocka_unit_test(test_bootstrap_matches_student_on_normal_data),
        cmocka_unit_test(test_one_seed_gives_no_interval),
        cmocka_unit_test(test_extreme_quantiles_need_more_seeds),
        cmocka_unit_test(test_overhead_is_relative_to_min_mutator_cost),
        cmocka_unit_test(test_verdict_thresholds),
        cmocka_unit_test(test_verdict_must_exclude_trade_off),
        cmocka_unit_test(test_every_metric_counts),
        cmocka_unit_test(test_bounds_of_inconclusive_verdicts),
        cmocka_unit_test(test_missed_mode_allowance),
        cmocka_unit_test(test_required_seeds_for_one_percent_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
