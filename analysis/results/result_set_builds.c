/* The result set whose two arms are an older and a newer build's results of one experiment. */
#include "analysis/results/result_set.h"

#include <math.h>

enum { BUILD_COUNT = 2 };

static double get_heap_factor(const ExperimentPlan *plan, size_t heap) {
    return plan->heap_factor_count ? plan->heap_factors[heap] : NAN;
}

/* Fills in workload number `workload` of `set` with the runs of one workload and arm of each build.
 * It gets as many seeds as both builds' plans have; pairing checks that the seeds match. */
static void copy_runs(ResultSet *set, size_t workload, const ResultSet *const builds[],
                      RunIndex *const indices[], const char *workload_name, const char *arm_name) {
    ExperimentPlan *plan = &set->plan;
    for (size_t heap = 0; heap < plan_get_heap_count(plan); heap++) {
        const Row **source_runs[BUILD_COUNT] = {};
        size_t seed_count = plan->seed_count;
        for (size_t build = 0; build < BUILD_COUNT; build++) {
            const ExperimentPlan *source = &builds[build]->plan;
            size_t series = run_index_find_series(indices[build], get_heap_factor(plan, heap),
                                                  workload_name, arm_name);
            if (series == SIZE_MAX)
                continue;
            GridIndex index = plan_get_grid_index(source, series);
            source_runs[build] = result_set_get_runs(builds[build], index);
            seed_count = size_min(seed_count, plan_get_seed_count(source, index));
        }
        for (size_t build = 0; build < BUILD_COUNT; build++) {
            GridIndex index = {workload, {heap, build}};
            plan->series_seed_counts[plan_get_series_number(plan, index)] = seed_count;
            if (source_runs[build])
                memcpy(result_set_get_runs(set, index), source_runs[build],
                       seed_count * sizeof(Row *));
        }
    }
}

/* Reports the workloads, arms and heap factors that `plan` has and `other`, with `index`, lacks. */
static void add_unmatched(GPtrArray *messages, const ExperimentPlan *plan,
                          const ExperimentPlan *other, const RunIndex *index, const char *side) {
    const char *workload = other->workloads[0], *arm = other->arms[0].name;
    double factor = get_heap_factor(other, 0);
    for (size_t i = 0; i < plan->workload_count; i++)
        if (run_index_find_series(index, factor, plan->workloads[i], arm) == SIZE_MAX)
            g_ptr_array_add(messages, g_strdup_printf("workload '%s' is only in the %s results",
                                                      plan->workloads[i], side));
    for (size_t i = 0; i < plan->arm_count; i++)
        if (!plan->arms[i].seed_offset &&
            run_index_find_series(index, factor, workload, plan->arms[i].name) == SIZE_MAX)
            g_ptr_array_add(messages, g_strdup_printf("arm '%s' is only in the %s results",
                                                      plan->arms[i].name, side));
    for (size_t i = 0; i < plan->heap_factor_count; i++)
        if (run_index_find_series(index, plan->heap_factors[i], workload, arm) == SIZE_MAX)
            g_ptr_array_add(messages, g_strdup_printf("heap factor %g is only in the %s results",
                                                      plan->heap_factors[i], side));
}

/* An A/A control would give the baseline a double weight in the geomean. */
static bool is_compared_arm(const ExperimentPlan *plan, size_t arm) {
    return arm == 0 || !plan->arms[arm].seed_offset;
}

/* The workloads are left NULL. */
static ExperimentPlan create_plan(const ExperimentPlan *older, const ExperimentPlan *newer) {
    static PlanArm arms[BUILD_COUNT] = {{.name = "old build"}, {.name = "new build"}};
    /* Either build's stopping rule may have chosen a comparison's seed count. */
    const ExperimentPlan *design = older->stage_count > newer->stage_count ? older : newer;
    ExperimentPlan template = *newer;
    template.title = template.question = NULL;
    template.series_seed_counts = NULL;
    template.rule_count = template.workload_count = 0;
    template.compares_builds = true;
    template.arms = arms;
    template.arm_count = BUILD_COUNT;
    template.stages = design->stages;
    template.stage_count = design->stage_count;
    ExperimentPlan plan = plan_copy(&template);
    for (size_t arm = 0; arm < newer->arm_count; arm++)
        plan.workload_count += is_compared_arm(newer, arm) * newer->workload_count;
    plan.workloads = g_new0(char *, plan.workload_count);
    plan.series_seed_counts = g_new0(size_t, plan_get_series_count(&plan));
    return plan;
}

ResultSet *result_set_compare_builds(const ResultSet *older, const ResultSet *newer) {
    const ResultSet *builds[] = {older, newer};
    g_autoptr(GPtrArray) rows = row_array_create();
    for (size_t build = 0; build < BUILD_COUNT; build++)
        for (size_t i = 0; i < builds[build]->rows->len; i++)
            g_ptr_array_add(rows, row_ref(builds[build]->rows->pdata[i]));
    ResultSet *set = result_set_allocate(rows);
    set->plan = create_plan(&older->plan, &newer->plan);
    set->has_default_metrics = newer->has_default_metrics;
    set->grid = g_new0(const Row *, plan_get_run_limit(&set->plan));

    g_autoptr(RunIndex) older_index = run_index_create(&older->plan);
    g_autoptr(RunIndex) newer_index = run_index_create(&newer->plan);
    const ExperimentPlan *source = &newer->plan;
    for (size_t i = 0, workload = 0; i < source->workload_count * source->arm_count; i++) {
        if (!is_compared_arm(source, i % source->arm_count))
            continue;
        const char *name = source->workloads[i / source->arm_count];
        const char *arm = source->arms[i % source->arm_count].name;
        set->plan.workloads[workload] = g_strdup_printf("%s under %s", name, arm);
        copy_runs(set, workload++, builds, (RunIndex *[]){older_index, newer_index}, name, arm);
    }
    result_set_analyze_grid(set);
    add_unmatched(set->unmatched, &older->plan, &newer->plan, newer_index, "old");
    add_unmatched(set->unmatched, &newer->plan, &older->plan, older_index, "new");
    return set;
}
