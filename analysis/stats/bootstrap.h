/* The bootstrap over seeds. Every series of one length is resampled by the same fixed pseudorandom
 * sequence, so pairs stay intact, workloads are resampled jointly, and reports are reproducible. */
#pragma once

#include "analysis/stats/sample.h"

enum { BOOTSTRAP_SEED = 2048, BOOTSTRAP_MAX_RESAMPLES = 10000 };

/* A statistic of the sample (`observed`), and of each of `count` resamples. */
typedef struct {
    size_t seed_count, count;
    double observed;
    double values[BOOTSTRAP_MAX_RESAMPLES];
} Replicates;

void bootstrap_replicate_mean(Replicates *replicates, const double *series, size_t seed_count);
void bootstrap_replicate_quantile(Replicates *replicates, const double *series, size_t seed_count,
                                  double quantile);

/* Computes a statistic of the seeds whose indices are in `seed_indices`, which may repeat. */
typedef double Statistic(const size_t *seed_indices, void *context);

/* Replicates any statistic, on at most the first `max_resamples` of the same resamples. */
void bootstrap_replicate(Replicates *replicates, Statistic *statistic, void *context,
                         size_t seed_count, size_t max_resamples);

/* The percentile interval, which follows skew but is too narrow on few seeds, widened to contain
 * Student's interval on the replicates' variance. The bounds are NAN for a single seed. */
Interval bootstrap_get_interval(const Replicates *replicates, double confidence);

/* The t for which P(|T| < t) = `confidence` under Student's distribution. */
double student_get_critical_value(double confidence, size_t degrees_of_freedom);
