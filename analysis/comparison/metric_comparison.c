/* Derives one metric's verdict from its pairs. */
#include "analysis/comparison/metric_comparison.h"

enum { MAX_SUGGESTED_SEEDS = 10000 };

static char *explain_inconclusive(const PairedSamples *samples, Interval ratio, double margin) {
    if (samples->has_zero)
        return g_strdup("is 0 in some runs, which allows no ratio");
    if (samples->has_omitted_change)
        return g_strdup(OMITTED_CHANGE_REASON);
    if (verdict_classify_ratio(ratio, margin) != VERDICT_INCONCLUSIVE)
        return g_strdup_printf("would need %d seeds to rule out a rare step", VERDICT_PEAK_SEEDS);
    const char *direction = ratio.low > 1    ? "is higher, but perhaps within the margin"
                            : ratio.high < 1 ? "is lower, but perhaps within the margin"
                                             : "could be higher or lower";
    size_t seed_count = samples->pairs.seed_count;
    double required_count = verdict_estimate_required_seeds(ratio, seed_count, margin);
    if (!(required_count < MAX_SUGGESTED_SEEDS))
        return g_strdup(direction);
    return g_strdup_printf("%s; about %.0f seeds should decide it", direction,
                           fmax(required_count, 2 * (double)seed_count));
}

/* `baseline_mean` may be 0, and then any increase is infinite. */
static double convert_to_ratio(double difference, double baseline_mean) {
    return difference == 0 ? 1 : 1 + difference / baseline_mean;
}

static void estimate_difference(MetricComparison *comparison, Pairs pairs, size_t family_size) {
    comparison->kind = EFFECT_DIFFERENCE;
    comparison->effect = effect_estimate_difference(pairs, family_size);
    Interval difference = comparison->effect.corrected;
    double mean = sample_get_mean(pairs.baseline, pairs.seed_count);
    comparison->deciding_ratio =
        (Interval){convert_to_ratio(difference.value, mean), convert_to_ratio(difference.low, mean),
                   convert_to_ratio(difference.high, mean)};
}

static void estimate_ratio(MetricComparison *comparison, const PairedSamples *samples,
                           const char *metric, size_t family_size) {
    Pairs pairs = samples->pairs;
    comparison->kind = EFFECT_RATIO;
    comparison->effect =
        effect_estimate_ratio(pairs, (Estimand){.kind = ESTIMAND_PAIRED}, family_size);
    if (samples->has_omitted_change)
        comparison->effect.corrected = INTERVAL_NONE;
    comparison->deciding_ratio = comparison->effect.corrected;
    if (metric_is_peak(metric))
        comparison->deciding_ratio =
            verdict_widen_for_missed_mode(comparison->deciding_ratio, pairs.seed_count,
                                          pairs.workload_count, samples->matching_workload_count);
}

MetricComparison metric_comparison_compute(const ResultSet *set, ComparisonKey key,
                                           size_t seed_count, const char *metric,
                                           size_t family_size) {
    g_auto(PairedSamples) samples = paired_samples_collect(set, key, seed_count, metric);
    MetricComparison comparison = {
        .deciding_ratio = INTERVAL_NONE,
        .workload_count = samples.pairs.workload_count,
        .verdict = VERDICT_INVALID,
        .reason = g_strdup(samples.invalid_reason),
    };
    if (samples.invalid_reason)
        return comparison;
    comparison.is_identical = !samples.has_omitted_change &&
                              samples.identical_workload_count == samples.pairs.workload_count;
    if (!samples.has_zero)
        estimate_ratio(&comparison, &samples, metric, family_size);
    else if (key.workload != EVERY_WORKLOAD)
        estimate_difference(&comparison, samples.pairs, family_size);
    else if (comparison.is_identical)
        comparison.deciding_ratio = (Interval){1, 1, 1};
    double margin = set->plan.margin;
    comparison.verdict = verdict_classify_ratio(comparison.deciding_ratio, margin);
    if (comparison.verdict == VERDICT_INCONCLUSIVE)
        comparison.reason = explain_inconclusive(&samples, comparison.effect.corrected, margin);
    return comparison;
}

void metric_comparison_clear(MetricComparison *comparison) {
    g_clear_pointer(&comparison->reason, g_free);
}

Interval metric_comparison_get_deciding_interval(const MetricComparison *comparison) {
    return comparison->kind == EFFECT_DIFFERENCE ? comparison->effect.corrected
                                                 : comparison->deciding_ratio;
}
