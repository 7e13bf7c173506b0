/* Quantiles, proportions and modes of one sample. */
#include "analysis/stats/sample.h"

#include "tests/stats/numbers.h"

static void test_moments_and_quantiles(UNUSED void **state) {
    double values[] = {9, 4, 2, 5, 4, 7, 4, 5}, negated[] = {-9, -4, -2, -5, -4, -7, -4, -5};
    assert_near(sample_get_mean(values, 8), 5, 1e-12);
    assert_near(sample_get_deviation(values, 8), sqrt(32.0 / 7), 1e-12);
    assert_near(sample_get_correlation(values, negated, 8), -1, 1e-12);
    assert_near(sample_select_quantile(values, 8, 0.5), 4.5, 0);
    assert_near(sample_get_quantile(values, 8, 0), 2, 0);
    assert_near(sample_get_quantile(values, 8, 0.95), 8.3, 1e-12);
    assert_near(sample_get_quantile(values, 8, 1), 9, 0);
    assert_int_equal(sample_count_distinct(values, 8), 5);
}

static void test_constant_sample_has_zero_deviation(UNUSED void **state) {
    double values[] = {0.1, 0.1, 0.1};
    assert_near(sample_get_deviation(values, 3), 0, 0);
    assert_true(isnan(sample_get_correlation(values, (double[]){1, 2, 3}, 3)));
}

static void test_quantile_interval_ranks(UNUSED void **state) {
    double ranks[100];
    for (size_t i = 0; i < COUNT_OF(ranks); i++)
        ranks[i] = (double)i + 1;
    assert_near(sample_get_quantile_interval(ranks, 100, 0.5).low, 40, 0);
    assert_near(sample_get_quantile_interval(ranks, 100, 0.5).high, 61, 0);
    assert_near(sample_get_quantile_interval(ranks, 30, 0.5).low, 10, 0);
    assert_near(sample_get_quantile_interval(ranks, 30, 0.5).high, 21, 0);
    assert_true(isinf(sample_get_quantile_interval(ranks, 5, 0.5).low));
    /* 0.95^72 is the first power below 2.5%. */
    assert_true(isinf(sample_get_quantile_interval(ranks, 71, 0.95).high));
    assert_near(sample_get_quantile_interval(ranks, 72, 0.95).high, 72, 0);
}

static void test_wilson_interval(UNUSED void **state) {
    assert_near(sample_estimate_proportion(5, 10).low, 0.2366, 1e-4);
    assert_near(sample_estimate_proportion(5, 10).high, 0.7634, 1e-4);
    assert_near(sample_estimate_proportion(0, 30).low, 0, 1e-12);
    assert_near(sample_estimate_proportion(0, 30).high, 0.1135, 1e-4);
}

static void test_clusters_are_modes(UNUSED void **state) {
    double peaks[40];
    Mode modes[SAMPLE_MAX_MODES];
    for (size_t i = 0; i < COUNT_OF(peaks); i++)
        peaks[i] = (i < 25 ? 32 : i < 39 ? 48 : 70) + (double)(i % 3);
    sample_sort(peaks, 40);
    assert_int_equal(sample_find_modes(peaks, 40, 1, modes), 3);
    Mode expected[] = {{0, 25}, {25, 14}, {39, 1}};
    assert_memory_equal(modes, expected, sizeof expected);
    assert_int_equal(sample_find_modes(peaks, 1, 1, modes), 1);
}

/* The peaks of pi-like,rounds=15 under `minor`, in pages, with four times the run counts. */
static void test_page_steps_are_not_modes(UNUSED void **state) {
    const double pages[] = {35, 36, 38, 39, 40};
    const size_t run_counts[] = {24, 24, 28, 20, 24};
    double peaks[120];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(pages); i++)
        for (size_t run = 0; run < run_counts[i]; run++)
            peaks[count++] = pages[i];
    Mode modes[SAMPLE_MAX_MODES];
    assert_int_equal(sample_find_modes(peaks, count, 1, modes), 1);
    assert_int_equal(sample_find_modes(peaks, 48, 1, modes), 1);
    peaks[count - 1] = peaks[count - 2] = 53;
    assert_int_equal(sample_find_modes(peaks, count, 1, modes), 2);
}

static void test_uniform_sample_is_rarely_split(UNUSED void **state) {
    size_t split = 0;
    for (int trial = 0; trial < 1000; trial++) {
        double values[30];
        for (size_t i = 0; i < COUNT_OF(values); i++)
            values[i] = 1 + drand48();
        sample_sort(values, 30);
        split += sample_find_modes(values, 30, 0, (Mode[SAMPLE_MAX_MODES]){}) > 1;
    }
    assert_in_range(split, 0, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_moments_and_quantiles),
        cmocka_unit_test(test_constant_sample_has_zero_deviation),
        cmocka_unit_test(test_quantile_interval_ranks),
        cmocka_unit_test(test_wilson_interval),
        cmocka_unit_test(test_clusters_are_modes),
        cmocka_unit_test(test_page_steps_are_not_modes),
        cmocka_unit_test(test_uniform_sample_is_rarely_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
