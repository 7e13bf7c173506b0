/* The rules that turn intervals into verdicts. */
#include "analysis/stats/verdict.h"

const char *const verdict_names[VERDICT_LIMIT] = {
    "better", "worse", "equivalent", "trade-off", "inconclusive", "invalid",
};

/* The assumed unsampled mode: 5% of the runs have 1.5 times the peak. */
static const double MISSED_MODE_PROBABILITY = 0.05, MISSED_MODE_RATIO = 1.5;

/* (1.96 + 0.84) / 1.96: the effect, in half-widths of a 95% interval, that gives 80% power. */
static const double POWER_FACTOR = 2.8 / 1.96;

Verdict verdict_classify_ratio(Interval ratio, double margin) {
    double lower = 1 / (1 + margin), upper = 1 + margin;
    if (ratio.high < lower)
        return VERDICT_BETTER;
    if (ratio.low > upper)
        return VERDICT_WORSE;
    return ratio.low >= lower && ratio.high <= upper ? VERDICT_EQUIVALENT : VERDICT_INCONCLUSIVE;
}

/* Missed modes are independent between workloads, and may be in either arm. */
Interval verdict_widen_for_missed_mode(Interval ratio, size_t seed_count, size_t workload_count,
                                       size_t matching_count) {
    if (seed_count >= VERDICT_PEAK_SEEDS)
        return ratio;
    double weight = sqrt((double)(workload_count - matching_count)) / (double)workload_count;
    double factor = pow(MISSED_MODE_RATIO, MISSED_MODE_PROBABILITY * weight);
    return (Interval){ratio.value, ratio.low / factor, ratio.high * factor};
}

typedef struct {
    size_t verdicts[VERDICT_LIMIT];
    size_t no_worse, no_better;
} MetricCounts;

static MetricCounts count_verdicts(const MetricVerdict *metrics, size_t count, double margin) {
    MetricCounts counts = {};
    for (size_t i = 0; i < count; i++) {
        counts.verdicts[metrics[i].verdict]++;
        counts.no_worse += metrics[i].ratio.high <= 1 + margin;
        counts.no_better += metrics[i].ratio.low >= 1 / (1 + margin);
    }
    return counts;
}

Verdict verdict_combine_metrics(const MetricVerdict *metrics, size_t count, double margin) {
    MetricCounts counts = count_verdicts(metrics, count, margin);
    if (counts.verdicts[VERDICT_INVALID])
        return VERDICT_INVALID;
    if (counts.verdicts[VERDICT_BETTER] && counts.verdicts[VERDICT_WORSE])
        return VERDICT_TRADE_OFF;
    if (counts.verdicts[VERDICT_BETTER] && counts.no_worse == count)
        return VERDICT_BETTER;
    if (counts.verdicts[VERDICT_WORSE] && counts.no_better == count)
        return VERDICT_WORSE;
    return counts.verdicts[VERDICT_EQUIVALENT] == count ? VERDICT_EQUIVALENT : VERDICT_INCONCLUSIVE;
}

VerdictBound verdict_get_bound(const MetricVerdict *metrics, size_t count, double margin) {
    MetricCounts counts = count_verdicts(metrics, count, margin);
    if (counts.verdicts[VERDICT_BETTER])
        return BOUND_BETTER_OR_TRADE_OFF;
    if (counts.verdicts[VERDICT_WORSE])
        return BOUND_WORSE_OR_TRADE_OFF;
    if (counts.no_worse == count)
        return BOUND_NO_WORSE;
    if (counts.no_better == count)
        return BOUND_NO_BETTER;
    return counts.no_worse || counts.no_better ? BOUND_PARTIAL : BOUND_NONE;
}

double verdict_estimate_required_seeds(Interval ratio, size_t seed_count, double margin) {
    double distance = fabs(fabs(log(ratio.value)) - log1p(margin));
    double half_width = log(ratio.high / ratio.low) / 2;
    return ceil((double)seed_count * pow(POWER_FACTOR * half_width / distance, 2));
}
