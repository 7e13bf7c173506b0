/* The names that tables and plots give to the parts of a result set. */
#include "analysis/report/labels.h"

FixedString label_format_heap(const ExperimentPlan *plan, size_t heap) {
    return plan->heap_factor_count ? format_fixed_string(" at %gx heap", plan->heap_factors[heap])
                                   : (FixedString){};
}

char *label_format_workload(const ExperimentPlan *plan, size_t workload, size_t heap) {
    return g_strconcat(workload == EVERY_WORKLOAD ? "geomean" : plan->workloads[workload],
                       label_format_heap(plan, heap).text, NULL);
}

char *label_format_configuration(const ExperimentPlan *plan, Configuration configuration) {
    return g_strconcat(plan->arms[configuration.arm].name,
                       label_format_heap(plan, configuration.heap).text, NULL);
}

char *label_format_suite(const ExperimentPlan *plan) {
    if (plan->workload_count == 1)
        return g_strdup_printf("on %s", plan->workloads[0]);
    return g_strdup_printf("geomean of %zu workloads", plan->workload_count);
}

GStrv label_list_arms(const ExperimentPlan *plan) {
    GStrv names = g_new0(char *, plan->arm_count + 1);
    for (size_t arm = 0; arm < plan->arm_count; arm++)
        names[arm] = g_strdup(plan->arms[arm].name);
    return names;
}

char *label_format_sample(const ResultSet *results, GridIndex index) {

    const char *name = results->plan.arms[index.configuration.arm].name;
    size_t ok_count = 0, planned_count = plan_get_seed_count(&results->plan, index);
    FOR_EACH_SERIES_RUN(results, index, run) {
        ok_count += result_set_get_status(results, run) == RUN_OK;
    }
    return ok_count == planned_count
               ? g_strdup(name)
               : g_strdup_printf("%s (%zu of %zu runs)", name, ok_count, planned_count);
}

GStrv label_list_samples(const ResultSet *results, size_t workload, size_t heap) {
    GStrv names = g_new0(char *, results->plan.arm_count + 1);
    for (size_t arm = 0; arm < results->plan.arm_count; arm++)
        names[arm] = label_format_sample(results, (GridIndex){workload, {heap, arm}});
    return names;
}
