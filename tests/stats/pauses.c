/* Mutator utilisation, against known values and against its definition. */
#include "analysis/stats/pauses.h"

#include "tests/stats/numbers.h"

static void test_curves_of_two_pauses(UNUSED void **state) {
    Timeline timeline = {(PauseSpan[]){{10, 20}, {30, 40}}, 2, 100};
    const double third = 1.0 / 3, windows[] = {10, 15, 20, 25, 30, 40, 100, 1000};
    const double mmu[] = {0, third, 0.5, 0.4, third, 0.5, 0.8, 0.8};
    const double bmu[] = {0, third, third, third, third, 0.5, 0.8, 0.8};
    for (size_t i = 0; i < COUNT_OF(windows); i++) {
        assert_near(pauses_get_mmu(timeline, windows[i]), mmu[i], 1e-12);
        assert_near(pauses_get_bmu(timeline, windows[i]), bmu[i], 1e-12);
    }
    assert_near(pauses_get_quantile(timeline, 0.95), 10, 0);
}

static void test_utilisation_without_pauses_is_one(UNUSED void **state) {
    Timeline timeline = {.length = 3000};
    assert_true(isnan(pauses_get_quantile(timeline, 0.5)));
    char *curve = pauses_format_curve(timeline);
    assert_string_equal(curve, "1 1 1");
    free(curve);
}

static void test_random_runs_match_exhaustive_search(UNUSED void **state) {
    enum { LENGTH = 90 };
    for (int trial = 0; trial < 300; trial++) {
        PauseSpan pauses[LENGTH];
        Timeline timeline = {pauses, 0, LENGTH};
        int paused_before[LENGTH + 1] = {};
        for (uint64_t start = lrand48() % 5, end; (end = start + 1 + lrand48() % 6) <= LENGTH;
             start = end + lrand48() % 12) {
            pauses[timeline.count++] = (PauseSpan){start, end};
            for (uint64_t t = start + 1; t <= LENGTH; t++)
                paused_before[t] += (int)(size_min(t, end) - start);
        }
        double bmu = 1;
        for (int window = LENGTH; window > 0; window--) {
            double mmu = 1;
            for (int t = 0; t + window <= LENGTH; t++)
                mmu =
                    fmin(mmu, 1 - (double)(paused_before[t + window] - paused_before[t]) / window);
            bmu = fmin(bmu, mmu);
            assert_near(pauses_get_mmu(timeline, window), mmu, 1e-12);
            assert_near(pauses_get_bmu(timeline, window), bmu, 1e-12);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_curves_of_two_pauses),
        cmocka_unit_test(test_utilisation_without_pauses_is_one),
        cmocka_unit_test(test_random_runs_match_exhaustive_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
