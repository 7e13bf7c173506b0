/* A result set: an experiment's rows, arranged by its plan. */
#pragma once

#include "analysis/results/result_file.h"
#include "analysis/results/run_index.h"

typedef struct {
    ExperimentPlan plan; /* has at least one metric */
    bool has_default_metrics;
    GPtrArray *rows;  /* every row that was given, in the order given */
    const Row **grid; /* by run number, up to plan_get_run_limit(); NULL where a run is missing */
    size_t expected_count, present_count;    /* of the runs that the plan asks for */
    size_t unplanned_count, duplicate_count; /* of the rows that were left out */
    bool is_truncated;                       /* the file's last line was incomplete */
    /* When comparing builds, a message for each workload, arm or heap factor that only one has. */
    GPtrArray *unmatched;
    const char **mixed_fields; /* by series; see result_set_get_mixed_field() */
} ResultSet;

/* `path` is an output directory or a result file. Rows without a plan beside them imply their own.
 * Returns NULL on failure. */
ResultSet *result_set_load(const char *path, char **error);

/* Copies `plan`, and takes a reference to the array `rows`. Exits if two rows of a run differ. */
ResultSet *result_set_create(const ExperimentPlan *plan, GPtrArray *rows);

/* A set whose two arms are the builds, and whose workloads are each workload of `newer` under each
 * of its arms. It does not depend on the other two afterwards. */
ResultSet *result_set_compare_builds(const ResultSet *older, const ResultSet *newer);

void result_set_free(ResultSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultSet, result_set_free)

/* A row or NULL for each of `plan.seed_count` seeds. */
const Row **result_set_get_runs(const ResultSet *set, GridIndex index);

/* These iterate over the rows that are present, in one series or in the whole grid. */
#define FOR_EACH_SERIES_RUN(set, index, run)                                                       \
    FOR_EACH_PRESENT_ROW(result_set_get_runs(set, index), (set)->plan.seed_count, run)
#define FOR_EACH_RUN(set, run)                                                                     \
    FOR_EACH_PRESENT_ROW((set)->grid, plan_get_run_limit(&(set)->plan), run)
#define FOR_EACH_PRESENT_ROW(rows, count, row)                                                     \
    for (const Row **row_cursor = (rows), **row_end = row_cursor + (count), *row;                  \
         row_cursor < row_end; row_cursor++)                                                       \
        if (((row) = *row_cursor))

/* A field that must be the same in all runs of the series, and is not; or NULL. */
const char *result_set_get_mixed_field(const ResultSet *set, GridIndex index);

/* row_get_effective_status() under the plan's `expects_out_of_memory`. */
RunStatus result_set_get_status(const ResultSet *set, const Row *run);

/* Whether the run is a result and not a failure: RUN_OK, or RUN_OUT_OF_MEMORY in a sweep. */
bool result_set_is_outcome(const ResultSet *set, const Row *run);

#define CAUGHT_OUT_OF_MEMORY_MESSAGE                                                               \
    "caught an out-of-memory error, and is no measurement unless 'expect-out-of-memory' is set"

/* Why a run is not RUN_OK: its status, or that it caught an out-of-memory error. */
const char *row_describe_failure(const Row *run);

/* A numeric field; NAN if `run` is NULL, is not RUN_OK, or lacks the value. */
double result_set_get_value(const ResultSet *set, const Row *run, const char *field);

/* A new, sorted array of doubles: the values of the series that are not NAN. */
GArray *result_set_get_sample(const ResultSet *set, GridIndex index, const char *field);

/* The minimum seed count among the arms on this workload and heap size. */
size_t result_set_get_common_seed_count(const ResultSet *set, GridIndex index);

/* result_set_get_sample() over those seeds alone. Extremes grow with the sample size, so anything
 * that compares the arms' extremes uses this. */
GArray *result_set_get_common_sample(const ResultSet *set, GridIndex index, const char *field);

/* Whether the metric is a peak of memory, as opposed to a cost. */
bool metric_is_peak(const char *metric);

/* The plan's first metric that is a cost, or NULL. */
const char *result_set_get_cost_metric(const ResultSet *set);

/* The plan's first metric that is a peak, or else `default_metric`. */
const char *result_set_get_peak_metric(const ResultSet *set, const char *default_metric);

#define DEFAULT_PEAK_METRIC "peak_pages_bytes"

/* For the constructors above: a set that has only its rows, and the final step that derives the
 * counts, mixed fields and default metrics from its plan and grid. */
ResultSet *result_set_allocate(GPtrArray *rows);
void result_set_analyze_grid(ResultSet *set);
