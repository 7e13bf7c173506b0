/* Verdicts from intervals on arm / baseline. Lower is better, and `margin` is the equivalence
 * margin: 0.01 for 1%. */
#pragma once

#include "analysis/stats/sample.h"

typedef enum {
    VERDICT_BETTER,
    VERDICT_WORSE,
    VERDICT_EQUIVALENT,
    VERDICT_TRADE_OFF,
    VERDICT_INCONCLUSIVE,
    VERDICT_INVALID,
    VERDICT_LIMIT,
} Verdict;

extern const char *const verdict_names[VERDICT_LIMIT];

/* Returns better, worse, equivalent or inconclusive. */
Verdict verdict_classify_ratio(Interval ratio, double margin);

/* The cumulative seed counts of the default group-sequential design. A comparison proceeds to the
 * next stage only while its verdict is open. Intervals are Bonferroni-corrected for the number of
 * stages, so those of all stages hold simultaneously under any stopping rule. */
static constexpr size_t verdict_default_stages[] = {30, 60, 100};

/* Peaks are step functions of the seed, and fewer seeds than this often miss a rare step. */
enum { VERDICT_PEAK_SEEDS = 100 };

/* If `seed_count` < VERDICT_PEAK_SEEDS, widens a ratio of peaks by the effect of an unsampled step.
 * The ratio is a geomean over `workload_count` workloads. On `matching_count` of them, each pair's
 * peaks are equal up to rounding. That is evidence of the same steps, so those add no width. */
Interval verdict_widen_for_missed_mode(Interval ratio, size_t seed_count, size_t workload_count,
                                       size_t matching_count);

/* One metric's verdict, and the interval that can exclude the opposite of another metric's. */
typedef struct {
    Verdict verdict;
    Interval ratio;
} MetricVerdict;

/* The verdict on several metrics. It is better or worse only if every interval excludes the
 * opposite, and a trade-off if one metric is better and another is worse. */
Verdict verdict_combine_metrics(const MetricVerdict *metrics, size_t count, double margin);

/* What the intervals exclude when the verdict is VERDICT_INCONCLUSIVE. */
typedef enum {
    BOUND_NONE,                /* every interval crosses both margins */
    BOUND_PARTIAL,             /* some interval excludes better or worse, but not all the same */
    BOUND_NO_WORSE,            /* every interval excludes worse */
    BOUND_NO_BETTER,           /* every interval excludes better */
    BOUND_BETTER_OR_TRADE_OFF, /* one metric is better, and another may be worse */
    BOUND_WORSE_OR_TRADE_OFF,  /* one metric is worse, and another may be better */
    BOUND_LIMIT,
} VerdictBound;

VerdictBound verdict_get_bound(const MetricVerdict *metrics, size_t count, double margin);

/* The approximate seed count that gives a verdict with 80% power, if `ratio.value` is the true
 * ratio. Infinite if that value is on the margin. */
double verdict_estimate_required_seeds(Interval ratio, size_t seed_count, double margin);
