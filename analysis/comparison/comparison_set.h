/* Every comparison of a result set, with its verdict. */
#pragma once

#include "analysis/comparison/metric_comparison.h"

/* An arm against the baseline, at one heap size, on one workload or on all. */
typedef struct {
    ComparisonKey key;
    Pairing pairing;
    MetricComparison *metrics; /* one for each of the plan's metrics */
    Verdict verdict;
    VerdictBound bound; /* what the intervals exclude if the verdict is inconclusive */
    char *reason;       /* for a verdict that the intervals do not explain; or NULL */
    bool is_forced;     /* `reason` makes the verdict inconclusive, whatever the intervals are */
    bool is_open;       /* more seeds could give a verdict, or remove its caveat */
} Comparison;

typedef struct {
    const ResultSet *results; /* borrowed */
    size_t *deciding_metrics; /* indices of the metrics that make up an arm's verdict */
    size_t deciding_metric_count;
    size_t candidate_count; /* the configurations that are neither a baseline nor an A/A control */
    Comparison *comparisons;
} ComparisonSet;

ComparisonSet *comparison_set_create(const ResultSet *results);
void comparison_set_free(ComparisonSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ComparisonSet, comparison_set_free)

/* `workload` may be EVERY_WORKLOAD. The configuration's arm must not be the baseline. */
const Comparison *comparison_set_find(const ComparisonSet *set, size_t workload,
                                      Configuration configuration);

/* The number of intervals that hold simultaneously at 95%, if each candidate has
 * `intervals_per_candidate` at each stage of the design. */
size_t comparison_set_get_family_size(const ComparisonSet *set, size_t intervals_per_candidate);

/* The family size of a verdict on `workload`, which may be EVERY_WORKLOAD. */
size_t comparison_set_get_verdict_family_size(const ComparisonSet *set, size_t workload);

/* Whether every deciding metric excludes worse. */
bool comparison_is_no_worse(const Comparison *comparison);

/* Whether a run failed, a comparison is invalid for an unexpected reason, or two builds' results
 * differ in their workloads, arms or heap factors. */
bool comparison_set_has_failure(const ComparisonSet *set);
