/* The effect of an arm relative to a baseline on the same seeds, with its confidence interval. */
#pragma once

#include "analysis/stats/sample.h"

/* The quantity that is estimated. A report names the one that it shows. */
typedef struct {
    enum {
        ESTIMAND_PAIRED,   /* the geometric mean of each seed's ratio */
        ESTIMAND_MEAN,     /* the ratio of the means */
        ESTIMAND_QUANTILE, /* the ratio of a quantile; 1 is the maximum */
    } kind;
    double quantile;
} Estimand;

/* Two arms' values, indexed by workload * seed_count + seed. Equal indices form a pair. */
typedef struct {
    const double *baseline, *arm;
    size_t workload_count, seed_count;
} Pairs;

typedef struct {
    Interval interval;  /* at 95% */
    Interval corrected; /* at 95% simultaneously with the rest of its family (Bonferroni) */
} Effect;

/* arm / baseline, as the geometric mean over the workloads. Every value must be positive.
 * `family_size` is the number of simultaneous comparisons. */
Effect effect_estimate_ratio(Pairs pairs, Estimand estimand, size_t family_size);

/* The mean of arm - baseline, for metrics that can be 0. */
Effect effect_estimate_difference(Pairs pairs, size_t family_size);

/* Student's 95% interval for the paired ratio, as a cross-check on the bootstrap. */
Interval effect_get_student_interval(Pairs pairs);

/* The minimum seed count for a verdict on this estimand. */
size_t effect_get_min_seeds(Estimand estimand);

/* For each seed, a configuration's cost on one workload and the part of it spent in pauses. Both
 * are NULL if the configuration failed. */
typedef struct {
    const double *total, *collector;
} Costs;

typedef struct {
    const Costs *costs; /* indexed by workload * configuration_count + configuration */
    size_t workload_count, configuration_count, seed_count;
} CostTable;

/* Lower-bound overhead (Cai, Blackburn, Bond and Maas): a configuration's mean total, divided by
 * the workload's minimum mean of total - collector. `overheads` is indexed like `table.costs`, with
 * the geomeans as an extra workload. `min_configurations` receives the configuration that has each
 * workload's minimum, or SIZE_MAX. */
void effect_estimate_overheads(CostTable table, Interval *overheads, size_t *min_configurations);
