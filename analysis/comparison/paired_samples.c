/* Reads a metric's pairs from the rows. */
#include "analysis/comparison/paired_samples.h"

#include "analysis/comparison/metric.h"

/* Fills `values` from one series, and returns whether any of them is 0. */
static bool read_values(const ResultSet *set, GridIndex index, const char *metric, double *values,
                        PairedSamples *samples) {
    const Row **runs = result_set_get_runs(set, index);
    bool has_zero = false;
    for (size_t seed = 0; seed < samples->pairs.seed_count; seed++) {
        values[seed] = result_set_get_value(set, runs[seed], metric);
        if (isnan(values[seed]))
            samples->invalid_reason = "was not measured in some runs";
        has_zero |= values[seed] <= 0;
    }
    return has_zero;
}

static bool are_peaks_equal_up_to_rounding(const double *baseline, const double *arm,
                                           size_t seed_count, double margin) {
    for (size_t seed = 0; seed < seed_count; seed++)
        if (fabs(arm[seed] - baseline[seed]) >
            fmin(METRIC_PEAK_QUANTUM, margin * fmin(arm[seed], baseline[seed])))
            return false;
    return true;
}

/* Both arrays of `pairs` are in one allocation, which starts at `pairs.baseline`. */
PairedSamples paired_samples_collect(const ResultSet *set, ComparisonKey key, size_t seed_count,
                                     const char *metric) {
    size_t first = key.workload == EVERY_WORKLOAD ? 0 : key.workload;
    size_t count = key.workload == EVERY_WORKLOAD ? set->plan.workload_count : 1;
    double *baseline = g_new0(double, 2 * count * seed_count), *arm = baseline + count * seed_count;
    PairedSamples samples = {.pairs = {baseline, arm, 0, seed_count}};
    for (key.workload = first; key.workload < first + count; key.workload++) {
        bool baseline_has_zero =
            read_values(set, (GridIndex){key.workload, key.baseline}, metric, baseline, &samples);
        bool arm_has_zero =
            read_values(set, (GridIndex){key.workload, key.arm}, metric, arm, &samples);
        if (pairing_mixes_hosts(set, key, seed_count, metric))
            samples.invalid_reason = MIXED_HOSTS_REASON;
        bool is_identical = memcmp(baseline, arm, seed_count * sizeof *arm) == 0;
        if (baseline_has_zero && count > 1) {
            samples.has_omitted_change |= !is_identical;
            continue;
        }
        samples.identical_workload_count += is_identical;
        samples.matching_workload_count +=
            are_peaks_equal_up_to_rounding(baseline, arm, seed_count, set->plan.margin);
        samples.has_zero |= baseline_has_zero || arm_has_zero;
        samples.pairs.workload_count++;
        baseline += seed_count;
        arm += seed_count;
    }
    samples.has_zero |= samples.pairs.workload_count == 0;
    return samples;
}

void paired_samples_clear(PairedSamples *samples) {
    g_free((void *)samples->pairs.baseline);
    samples->pairs = (Pairs){};
}

RatioEstimate ratio_estimate_compute(const ResultSet *set, ComparisonKey key, const char *metric,
                                     Estimand estimand, size_t family_size) {
    Pairing pairing = pairing_check(set, key);
    RatioEstimate estimate = {
        .invalid_reason = pairing.invalid_reason,
        .effect = {INTERVAL_NONE, INTERVAL_NONE},
        .seed_count = pairing.seed_count,
        .planned_seed_count = pairing.planned_seed_count,
    };
    if (estimate.invalid_reason)
        return estimate;
    g_auto(PairedSamples) samples = paired_samples_collect(set, key, pairing.seed_count, metric);
    if (samples.invalid_reason || samples.has_zero) {
        estimate.invalid_reason =
            g_strdup_printf("%s %s", metric, samples.invalid_reason ?: "is 0 in some runs");
        return estimate;
    }
    estimate.effect = effect_estimate_ratio(samples.pairs, estimand, family_size);
    estimate.workload_count = samples.pairs.workload_count;
    estimate.matching_workload_count = samples.matching_workload_count;
    estimate.has_omitted_change = samples.has_omitted_change;
    return estimate;
}

void ratio_estimate_clear(RatioEstimate *estimate) {
    g_clear_pointer(&estimate->invalid_reason, g_free);
}
