/* Records the timeouts by workload, then by budget, then by arm. */
#include "analysis/scheduler/timeouts.h"

/* The timeouts of one workload under one budget. */
typedef struct {
    uint64_t budget;
    GHashTable *arm_reasons; /* from an arm's index to its skip reason */
    const char *first_arm_name;
    char *two_arms_reason;
} BudgetTimeouts;

typedef struct {
    GHashTable *budgets; /* from a budget to its BudgetTimeouts */
    char *calibration_reason;
    bool has_terminated; /* a run has ended within the time limit */
} WorkloadTimeouts;

struct TimeoutTracker {
    size_t workload_count;
    WorkloadTimeouts workloads[];
};

static void free_budget_timeouts(void *pointer) {
    BudgetTimeouts *timeouts = pointer;
    g_hash_table_unref(timeouts->arm_reasons);
    g_free(timeouts->two_arms_reason);
    g_free(timeouts);
}

TimeoutTracker *timeouts_create(size_t workload_count) {
    TimeoutTracker *tracker =
        g_malloc0(sizeof *tracker + workload_count * sizeof(WorkloadTimeouts));
    tracker->workload_count = workload_count;
    for (size_t i = 0; i < workload_count; i++)
        tracker->workloads[i].budgets =
            g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_budget_timeouts);
    return tracker;
}

void timeouts_free(TimeoutTracker *tracker) {
    for (size_t i = 0; i < tracker->workload_count; i++) {
        g_hash_table_unref(tracker->workloads[i].budgets);
        g_free(tracker->workloads[i].calibration_reason);
    }
    g_free(tracker);
}

static void record_arm_timeout(WorkloadTimeouts *workload, const Run *run, double time_limit) {
    BudgetTimeouts *timeouts = g_hash_table_lookup(workload->budgets, &run->request.heap);
    if (!timeouts) {
        timeouts = g_new(BudgetTimeouts, 1);
        *timeouts = (BudgetTimeouts){.budget = run->request.heap,
                                     .arm_reasons = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                     .first_arm_name = run->arm_name};
        g_hash_table_insert(workload->budgets, &timeouts->budget, timeouts);
    }
    if (g_hash_table_contains(timeouts->arm_reasons, GSIZE_TO_POINTER(run->arm)))
        return;
    g_hash_table_insert(timeouts->arm_reasons, GSIZE_TO_POINTER(run->arm),
                        g_strdup_printf("'%s' exceeded the time limit of %g s under '%s'",
                                        run->workload_name, time_limit, run->arm_name));
    if (g_hash_table_size(timeouts->arm_reasons) == 2)
        timeouts->two_arms_reason = g_strdup_printf(
            "'%s' exceeded the time limit of %g s under both '%s' and '%s', and has finished "
            "under no arm",
            run->workload_name, time_limit, timeouts->first_arm_name, run->arm_name);
}

void timeouts_record_run(TimeoutTracker *tracker, const Run *run, const Row *row) {
    WorkloadTimeouts *workload = &tracker->workloads[run->workload];
    RunStatus status = row_get_status(row);
    double time_limit = row_get_number(row, "time_limit");
    if (status != RUN_TIMEOUT)
        workload->has_terminated |= status != RUN_SKIPPED;
    else if (!run->is_calibration)
        record_arm_timeout(workload, run, time_limit);
    else if (!workload->calibration_reason)
        workload->calibration_reason =
            g_strdup_printf("the calibration run of '%s' exceeded the time limit of %g s",
                            run->workload_name, time_limit);
}

const char *timeouts_get_skip_reason(const TimeoutTracker *tracker, const Run *run) {
    const WorkloadTimeouts *workload = &tracker->workloads[run->workload];
    const BudgetTimeouts *timeouts = g_hash_table_lookup(workload->budgets, &run->request.heap);
    if (workload->calibration_reason || !timeouts)
        return workload->calibration_reason;
    const char *reason = g_hash_table_lookup(timeouts->arm_reasons, GSIZE_TO_POINTER(run->arm));
    return reason || workload->has_terminated ? reason : timeouts->two_arms_reason;
}
