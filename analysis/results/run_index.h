/* The numbering of a plan's runs: by heap factor, workload, arm and, fastest, seed. The scheduler,
 * merging and reports all use it, and it is the order of a finished result file.
 *
 * A series is the runs of one arm on one workload at one heap size. Run `r` is seed number
 * `r % plan->seed_count` of series `r / plan->seed_count`. */
#pragma once

#include "analysis/results/plan.h"
#include "analysis/results/row.h"

/* One arm at one heap size. These are indices into the plan; `heap` is 0 outside a sweep. */
typedef struct {
    size_t heap, arm;
} Configuration;

/* The coordinates of a series. */
typedef struct {
    size_t workload;
    Configuration configuration;
} GridIndex;

/* A workload index that stands for the geomean over all workloads. */
#define EVERY_WORKLOAD SIZE_MAX

/* 1 outside a sweep. */
size_t plan_get_heap_count(const ExperimentPlan *plan);

/* Configurations are numbered by heap size, then arm. */
size_t plan_get_configuration_count(const ExperimentPlan *plan);
Configuration plan_get_configuration(const ExperimentPlan *plan, size_t number);
size_t plan_get_configuration_number(const ExperimentPlan *plan, Configuration configuration);

#define FOR_EACH_CONFIGURATION(plan, configuration)                                                \
    for (Configuration configuration = {}; (configuration).heap < plan_get_heap_count(plan);       \
         (configuration) =                                                                         \
             plan_get_configuration(plan, plan_get_configuration_number(plan, configuration) + 1))
/* Whether the arm is neither the baseline nor an A/A control. */
bool plan_is_candidate(const ExperimentPlan *plan, size_t arm);

/* The scopes of a report's tables: each workload and then, if there are several, EVERY_WORKLOAD. */
size_t plan_get_scope_count(const ExperimentPlan *plan);
size_t plan_get_scope(const ExperimentPlan *plan, size_t number);

size_t plan_get_series_count(const ExperimentPlan *plan);
size_t plan_get_series_number(const ExperimentPlan *plan, GridIndex index);
GridIndex plan_get_grid_index(const ExperimentPlan *plan, size_t series);

/* Iterates by workload, then configuration. */
#define FOR_EACH_GRID_INDEX(plan, index)                                                           \
    for (GridIndex index = {}; (index).workload < (plan)->workload_count;                          \
         (index) = plan_get_next_grid_index(plan, index))

GridIndex plan_get_next_grid_index(const ExperimentPlan *plan, GridIndex index);

/* The seed count that the plan asks for in a series; for EVERY_WORKLOAD, the minimum over them. */
size_t plan_get_seed_count(const ExperimentPlan *plan, GridIndex index);

typedef struct {
    size_t min, max;
} SeedCountRange;

/* Over all series. */
SeedCountRange plan_get_seed_count_range(const ExperimentPlan *plan);

/* One more than the highest run number, whichever stages a sequential design reaches. */
size_t plan_get_run_limit(const ExperimentPlan *plan);

/* Whether the plan currently asks for run number `run`, which may be SIZE_MAX; and for how many. */
bool plan_has_run(const ExperimentPlan *plan, size_t run);
size_t plan_get_run_count(const ExperimentPlan *plan);

/* A row's `arm` or, if it has none, its `gc`. */
const char *row_get_arm(const Row *row);

/* Finds run numbers by the names in rows. It borrows the plan. */
typedef struct RunIndex RunIndex;

/* Returns NULL if the plan names an arm, a workload or a heap factor twice. */
RunIndex *run_index_create(const ExperimentPlan *plan);

/* Sets `*plan` to the one that `rows` imply, with arms and workloads in the order first seen. */
RunIndex *run_index_infer(ExperimentPlan *plan, const GPtrArray *rows);

void run_index_free(RunIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunIndex, run_index_free)

/* These return SIZE_MAX for what the plan lacks. `heap_factor` is NAN outside a sweep. */
size_t run_index_find_series(const RunIndex *index, double heap_factor, const char *workload,
                             const char *arm);
size_t run_index_find_run(const RunIndex *index, const Row *row);
