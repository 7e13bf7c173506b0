/* An experiment's plan: everything that a report needs besides the rows. It is stored as PLAN_FILE.
 *
 * The plan expects one row for each heap factor, workload, arm and seed. See run_index.h. */
#pragma once

#include "analysis/support/output_directory.h"
#include <glib.h>

#define PLAN_DEFAULT_MARGIN 0.01

typedef struct {
    char *name;
    /* If not 0, the arm is an A/A control: the baseline again, on seeds this much higher. */
    uint64_t seed_offset;
} PlanArm;

/* Owns its arrays and strings, which g_free() must be able to release. */
typedef struct {
    char *title, *question; /* or NULL */
    PlanArm *arms;          /* the first is the baseline */
    size_t arm_count;
    char **workloads;
    size_t workload_count;
    double *heap_factors; /* ascending; none outside a sweep */
    size_t heap_factor_count;
    uint64_t first_seed;
    size_t seed_count; /* in a sequential design, the maximum */
    /* The cumulative seed counts of a sequential design, ascending to `seed_count`. A fixed design
     * has none. */
    size_t *stages;
    size_t stage_count;
    /* The seed count that the design has reached in each series; NULL means `seed_count` in all. */
    size_t *series_seed_counts;
    /* The row fields that decide the verdicts; lower is better. Without any, a ResultSet uses
     * instructions and, outside a sweep, peak_pages_bytes, with instructions_gc for information. */
    char **metrics;
    size_t metric_count;
    double margin; /* 0.01: ratios within 1% of 1 count as equivalent */
    char **rule;   /* conditions that an arm must all meet to be accepted */
    size_t rule_count;
    bool expects_out_of_memory; /* runs that catch out-of-memory errors are measurements */
    bool compares_builds;       /* only result_set_compare_builds() sets this; it is not stored */
} ExperimentPlan;

ExperimentPlan plan_copy(const ExperimentPlan *plan);
void plan_clear(ExperimentPlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExperimentPlan, plan_clear)

/* Replaces the plan's metrics with copies of `metrics`. */
void plan_set_metrics(ExperimentPlan *plan, const char *const *metrics, size_t count);

/* Writes PLAN_FILE in `directory` atomically, or exits. */
void plan_save(const ExperimentPlan *plan, const char *directory);

/* Does not validate the rule's conditions. Call plan_clear() afterwards, even on failure. */
bool plan_load(ExperimentPlan *plan, const char *path, char **error);

/* The first key of PLAN_FILE in which the plans differ, or NULL. The seed counts that a sequential
 * design has reached are not compared. The result is an interned string. */
const char *plan_find_difference(const ExperimentPlan *plan, const ExperimentPlan *other);
