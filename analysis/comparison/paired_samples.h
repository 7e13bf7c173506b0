/* One metric's values in two configurations, paired by seed, and their ratio. */
#pragma once

#include "analysis/comparison/pairing.h"
#include "analysis/stats/effect.h"

typedef struct {
    Pairs pairs;
    const char *invalid_reason; /* a constant phrase that follows the metric's name, or NULL */
    bool has_zero;              /* so there is no ratio */
    bool has_omitted_change;    /* the arms differ on a workload that `pairs` omits */
    /* The workloads in `pairs` on which every pair is equal; and on which every pair differs by at
     * most METRIC_PEAK_QUANTUM and the margin. */
    size_t identical_workload_count, matching_workload_count;
} PairedSamples;

#define OMITTED_CHANGE_REASON                                                                      \
    "changed on a workload that has no ratio, as the baseline has a 0 there"

/* The first `seed_count` pairs. For EVERY_WORKLOAD, it omits the workloads on which the baseline
 * has a 0, so every arm is compared on the same workloads. */
PairedSamples paired_samples_collect(const ResultSet *set, ComparisonKey key, size_t seed_count,
                                     const char *metric);
void paired_samples_clear(PairedSamples *samples);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PairedSamples, paired_samples_clear)

typedef struct {
    char *invalid_reason; /* why there is no ratio, or NULL */
    Effect effect;
    size_t seed_count, planned_seed_count, workload_count, matching_workload_count;
    bool has_omitted_change;
} RatioEstimate;

/* Checks the pairing, collects the samples and estimates arm / baseline. `family_size` is the
 * number of intervals that must hold simultaneously. */
RatioEstimate ratio_estimate_compute(const ResultSet *set, ComparisonKey key, const char *metric,
                                     Estimand estimand, size_t family_size);
void ratio_estimate_clear(RatioEstimate *estimate);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RatioEstimate, ratio_estimate_clear)
