/* One metric of one comparison: its effect, its verdict and the interval that decided it. */
#pragma once

#include "analysis/comparison/paired_samples.h"
#include "analysis/stats/verdict.h"

typedef struct {
    enum { EFFECT_NONE, EFFECT_RATIO, EFFECT_DIFFERENCE } kind;
    Effect effect;
    /* The ratio that decides the verdict, or INTERVAL_NONE: `effect.corrected`, widened for a
     * missed mode if the metric is a peak. A difference is made relative to the baseline's mean. */
    Interval deciding_ratio;
    size_t workload_count;
    bool is_identical; /* the arms' values are equal in every pair */
    Verdict verdict;
    char *reason; /* why it is inconclusive or invalid, to follow the metric's name; or NULL */
} MetricComparison;

/* Compares the first `seed_count` pairs. `family_size` is the number of intervals that must hold
 * simultaneously. */
MetricComparison metric_comparison_compute(const ResultSet *set, ComparisonKey key,
                                           size_t seed_count, const char *metric,
                                           size_t family_size);
void metric_comparison_clear(MetricComparison *comparison);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MetricComparison, metric_comparison_clear)

/* The interval that decided the verdict, as a ratio or a difference according to `kind`. */
Interval metric_comparison_get_deciding_interval(const MetricComparison *comparison);
