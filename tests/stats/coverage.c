/* The coverage of the intervals, by simulation. Prints the values that docs/metrics.md cites. */
#include "analysis/request/perturbation.h"
#include "analysis/stats/effect.h"
#include "analysis/stats/verdict.h"
#include "tests/stats/numbers.h"

#include <stdio.h>

enum { EXPERIMENTS = 1000, MAX_SEEDS = 100 };

/* The arm costs 10% more, both have 2% noise, and each run of the arm is multiplied by 1.5 with
 * `mode_probability`. Returns the coverage in percent. */
static double simulate_coverage(size_t seeds, Estimand estimand, double mode_probability,
                                bool widens_for_mode) {
    double true_ratio = 1.1 * pow(1.5, mode_probability);
    size_t covered_count = 0;
    srand48((long)seeds);
    for (int i = 0; i < EXPERIMENTS; i++) {
        double baseline[MAX_SEEDS], arm[MAX_SEEDS];
        for (size_t seed = 0; seed < seeds; seed++) {
            baseline[seed] = exp(0.02 * draw_normal());
            arm[seed] = 1.1 * exp(0.02 * draw_normal());
            arm[seed] *= drand48() < mode_probability ? 1.5 : 1;
        }
        Interval ratio =
            effect_estimate_ratio((Pairs){baseline, arm, 1, seeds}, estimand, 1).interval;
        if (widens_for_mode)
            ratio = verdict_widen_for_missed_mode(ratio, seeds, 1, 0);
        covered_count += ratio.low <= true_ratio && true_ratio <= ratio.high;
    }
    return 100.0 * (double)covered_count / EXPERIMENTS;
}

/* A thousand experiments measure a coverage of 95% to within 2 points. */
static void assert_coverage(const char *label, size_t seeds, double percent, double min,
                            double max) {
    printf("%s, %zu seeds: %.0f%%\n", label, seeds, percent);
    assert_near(percent, (min + max) / 2, (max - min) / 2);
}

static void test_coverage_of_unimodal_data(UNUSED void **state) {
    const size_t seeds[] = {5, 10, 30, 100};
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        assert_coverage("smooth", seeds[i], simulate_coverage(seeds[i], (Estimand){}, 0, false), 93,
                        97);
}

static void test_rare_mode_needs_100_seeds_or_widening(UNUSED void **state) {
    assert_coverage("rare mode", 10, simulate_coverage(10, (Estimand){}, 0.05, false), 50, 90);
    assert_coverage("rare mode", 30, simulate_coverage(30, (Estimand){}, 0.05, false), 70, 90);
    assert_coverage("rare mode", 100, simulate_coverage(100, (Estimand){}, 0.05, false), 92, 97);
    assert_coverage("rare mode, allowed for", 30, simulate_coverage(30, (Estimand){}, 0.05, true),
                    95, 100);
}

static void test_coverage_of_other_estimands(UNUSED void **state) {
    assert_coverage("ratio of means", 30,
                    simulate_coverage(30, (Estimand){.kind = ESTIMAND_MEAN}, 0, false), 93, 97);
    assert_coverage("ratio of medians", 30,
                    simulate_coverage(30, (Estimand){ESTIMAND_QUANTILE, 0.5}, 0, false), 93, 99.5);
    assert_coverage("ratio of p95s", 59,
                    simulate_coverage(59, (Estimand){ESTIMAND_QUANTILE, 0.95}, 0, false), 93, 99.5);
}

/* Uncorrected, 48 comparisons of equal arms find a difference 91% of the time. */
static void test_correction_bounds_family_error_rate(UNUSED void **state) {
    enum { FAMILIES = 200, FAMILY = 48, SEEDS = 20 };
    size_t plain = 0, corrected = 0;
    for (int family = 0; family < FAMILIES; family++) {
        bool has_plain_error = false, has_corrected_error = false;
        for (int comparison = 0; comparison < FAMILY; comparison++) {
            double values[2 * SEEDS];
            for (size_t i = 0; i < COUNT_OF(values); i++)
                values[i] = exp(0.02 * draw_normal());
            Effect effect = effect_estimate_ratio((Pairs){values, values + SEEDS, 1, SEEDS},
                                                  (Estimand){}, FAMILY);
            has_plain_error |= effect.interval.low > 1 || effect.interval.high < 1;
            has_corrected_error |= effect.corrected.low > 1 || effect.corrected.high < 1;
        }
        plain += has_plain_error;
        corrected += has_corrected_error;
    }
    assert_coverage("all of 48, plain", SEEDS, 100 - 100.0 * (double)plain / FAMILIES, 3, 15);
    assert_coverage("all of 48, corrected", SEEDS, 100 - 100.0 * (double)corrected / FAMILIES, 91,
                    99);
}

typedef struct {
    double true_ratio;       /* the true ratio */
    double mode_probability; /* that a run of the arm is 1.5 times as high; 0 except for a peak */
    size_t family;           /* that the intervals are corrected for */
} Scenario;

/* In percent of the experiments, except for `mean_seeds`. */
typedef struct {
    double coverage, wrong_verdicts, verdicts, mean_seeds;
} SequentialOutcome;

/* Follows the default stages, and stops at the first verdict. */
static SequentialOutcome simulate_sequential(Scenario scenario) {
    constexpr double margin = 0.01;
    double true_ratio = scenario.true_ratio,
           base_ratio = true_ratio / pow(1.5, scenario.mode_probability);
    Verdict true_verdict =
        verdict_classify_ratio((Interval){true_ratio, true_ratio, true_ratio}, margin);
    SequentialOutcome outcome = {};
    srand48(1);
    for (int i = 0; i < EXPERIMENTS; i++) {
        double baseline[MAX_SEEDS], arm[MAX_SEEDS];
        for (size_t seed = 0; seed < MAX_SEEDS; seed++) {
            baseline[seed] = exp(0.02 * draw_normal());
            arm[seed] = base_ratio * exp(0.02 * draw_normal());
            arm[seed] *= drand48() < scenario.mode_probability ? 1.5 : 1;
        }
        Interval ratio = INTERVAL_NONE;
        Verdict verdict = VERDICT_INCONCLUSIVE;
        size_t seeds = 0;
        for (size_t stage = 0;
             stage < COUNT_OF(verdict_default_stages) && verdict == VERDICT_INCONCLUSIVE; stage++) {
            seeds = verdict_default_stages[stage];
            Pairs pairs = {baseline, arm, 1, seeds};
            ratio = effect_estimate_ratio(pairs, (Estimand){}, scenario.family).corrected;
            if (scenario.mode_probability > 0)
                ratio = verdict_widen_for_missed_mode(ratio, seeds, 1, 0);
            verdict = verdict_classify_ratio(ratio, margin);
        }
        double percent = 100.0 / EXPERIMENTS;
        outcome.coverage += percent * (ratio.low <= true_ratio && true_ratio <= ratio.high);
        outcome.verdicts += percent * (verdict != VERDICT_INCONCLUSIVE);
        outcome.wrong_verdicts +=
            percent * (verdict != VERDICT_INCONCLUSIVE && verdict != true_verdict);
        outcome.mean_seeds += (double)seeds / EXPERIMENTS;
    }
    printf("sequential, ratio %.4f, rare mode in %.0f%%, corrected for %zu: coverage %.1f%%, a "
           "verdict in %.1f%%, a wrong one in %.1f%%, %.0f seeds on average\n",
           true_ratio, 100 * scenario.mode_probability, scenario.family, outcome.coverage,
           outcome.verdicts, outcome.wrong_verdicts, outcome.mean_seeds);
    return outcome;
}

enum { STAGE_COUNT = COUNT_OF(verdict_default_stages) };

/* A true ratio close to the margin is the worst case for a stopping rule. */
static void test_sequential_design_keeps_its_error_rate(UNUSED void **state) {
    const Scenario scenarios[] = {
        {1, 0, STAGE_COUNT},    {1.0099, 0, STAGE_COUNT},    {1.0101, 0, STAGE_COUNT},
        {1.02, 0, STAGE_COUNT}, {1.0099, 0.05, STAGE_COUNT}, {1.0101, 0.05, STAGE_COUNT},
    };
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        SequentialOutcome outcome = simulate_sequential(scenarios[i]);
        assert_true(outcome.coverage >= 95);
        assert_true(outcome.wrong_verdicts <= 2.5);
    }
}

static void test_uncorrected_stages_exceed_the_error_rate(UNUSED void **state) {
    SequentialOutcome outcome = simulate_sequential((Scenario){1.0099, 0, 1});
    assert_true(outcome.coverage < 95);
    assert_true(outcome.wrong_verdicts > 2.5);
}

static void test_clear_effect_stops_at_first_stage(UNUSED void **state) {
    SequentialOutcome outcome = simulate_sequential((Scenario){1.1, 0, STAGE_COUNT});
    assert_near(outcome.verdicts, 100, 1e-6);
    assert_near(outcome.mean_seeds, verdict_default_stages[0], 1e-6);
}

/* Identical peaks are not widened for a missed mode. That is wrong if the arms differ on a step
 * that no seed samples: here 1/20 of the ballast's range, at a random position. */
static void test_stratified_seeds_find_a_rare_step(UNUSED void **state) {
    constexpr uint64_t range = 1 << 20;
    constexpr uint64_t step_width = range / 20;
    Perturbation perturbation = {PERTURB_SCALED, {range, range}};
    size_t seeds = verdict_default_stages[0], found_count = 0;
    srand48(1);
    for (int i = 0; i < EXPERIMENTS; i++) {
        uint64_t start = (uint64_t)(drand48() * (range - step_width));
        bool is_found = false;
        for (uint64_t seed = 0; seed < seeds; seed++)
            is_found |= perturbation_get_sizes(perturbation, seed).ballast - start < step_width;
        found_count += is_found;
    }
    assert_coverage("a rare step is found", seeds, 100.0 * (double)found_count / EXPERIMENTS, 95,
                    100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_coverage_of_unimodal_data),
        cmocka_unit_test(test_rare_mode_needs_100_seeds_or_widening),
        cmocka_unit_test(test_coverage_of_other_estimands),
        cmocka_unit_test(test_correction_bounds_family_error_rate),
        cmocka_unit_test(test_sequential_design_keeps_its_error_rate),
        cmocka_unit_test(test_uncorrected_stages_exceed_the_error_rate),
        cmocka_unit_test(test_clear_effect_stops_at_first_stage),
        cmocka_unit_test(test_stratified_seeds_find_a_rare_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
