/* Advances the series stage by stage, comparing the rows within the current seed counts. */
#include "analysis/comparison/sequential.h"

#include "analysis/comparison/rule_result.h"

/* The last stage has no successor, and is returned again. */
static size_t get_next_stage(const ExperimentPlan *plan, size_t seed_count) {
    size_t stage = 0;
    while (stage + 1 < plan->stage_count && plan->stages[stage] <= seed_count)
        stage++;
    return plan->stages[stage];
}

/* Raises the arm's seed count, and those of the baseline and the controls, to `seed_count`. */
static void request_seeds(ExperimentPlan *plan, GridIndex index, size_t seed_count) {
    for (size_t arm = 0; arm < plan->arm_count; arm++) {
        GridIndex other = {index.workload, {index.configuration.heap, arm}};
        size_t *count = &plan->series_seed_counts[plan_get_series_number(plan, other)];
        if (arm == index.configuration.arm || !plan_is_candidate(plan, arm))
            *count = size_max(*count, seed_count);
    }
}

/* `set` has its own copy of the plan, which keeps the current seed counts. */
static void advance_configuration(const ComparisonSet *set, Configuration configuration,
                                  ExperimentPlan *next_plan) {
    const ExperimentPlan *plan = &set->results->plan;
    bool is_rule_open = rule_evaluate(set, configuration, NULL) == RULE_UNDECIDED;
    for (size_t scope = 0; scope <= plan->workload_count; scope++) {
        size_t workload = plan_get_scope(plan, scope);
        if (!comparison_set_find(set, workload, configuration)->is_open &&
            !(is_rule_open && rule_has_open_condition(set, configuration, workload)))
            continue;
        size_t seed_count =
            get_next_stage(plan, plan_get_seed_count(plan, (GridIndex){workload, configuration}));
        for (size_t w = 0; w < plan->workload_count; w++)
            if (w == workload || workload == EVERY_WORKLOAD)
                request_seeds(next_plan, (GridIndex){w, configuration}, seed_count);
    }
}

/* Returns whether a seed count increased. */
static bool advance_stage(ExperimentPlan *plan, GPtrArray *rows) {
    g_autoptr(ResultSet) results = result_set_create(plan, rows);
    if (results->present_count < results->expected_count)
        return false;
    g_autoptr(ComparisonSet) set = comparison_set_create(results);
    FOR_EACH_CONFIGURATION(plan, configuration) {
        if (plan_is_candidate(plan, configuration.arm))
            advance_configuration(set, configuration, plan);
    }
    return plan_get_run_count(plan) > results->expected_count;
}

void sequential_replay(ExperimentPlan *plan, GPtrArray *rows) {
    if (!plan->stage_count)
        return;
    size_t series_count = plan_get_series_count(plan);
    plan->series_seed_counts = g_renew(size_t, plan->series_seed_counts, series_count);
    for (size_t series = 0; series < series_count; series++)
        plan->series_seed_counts[series] = plan->stages[0];
    while (advance_stage(plan, rows))
        continue;
}
