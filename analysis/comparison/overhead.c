/* Collects the costs of the comparable configurations for effect_estimate_overheads(). */
#include "analysis/comparison/overhead.h"

#include "analysis/comparison/paired_samples.h"

/* A new array of the arm's values, or NULL if they are invalid. */
static double *collect_values(const ResultSet *results, ComparisonKey key, size_t seed_count,
                              const char *metric) {
    g_auto(PairedSamples) samples = paired_samples_collect(results, key, seed_count, metric);
    return samples.invalid_reason ? NULL
                                  : g_memdup2(samples.pairs.arm, seed_count * sizeof(double));
}

/* Each configuration must pair with the first complete one. Returns whether there is one. */
static bool collect_costs(const ResultSet *results, size_t workload, size_t seed_count,
                          Costs *costs) {
    ComparisonKey key = {.workload = workload};
    bool has_baseline = false;
    for (size_t i = 0; i < plan_get_configuration_count(&results->plan); i++) {
        key.arm = plan_get_configuration(&results->plan, i);
        key.baseline = has_baseline ? key.baseline : key.arm;
        if (pairing_count_seeds(results, key) < seed_count)
            continue;
        g_autofree double *total = collect_values(results, key, seed_count, "instructions");
        g_autofree double *collector = collect_values(results, key, seed_count, "instructions_gc");
        if (total && collector) {
            costs[i] = (Costs){g_steal_pointer(&total), g_steal_pointer(&collector)};
            has_baseline = true;
        }
    }
    return has_baseline;
}

Overheads *overheads_create(const ResultSet *results) {
    size_t workload_count = results->plan.workload_count;
    size_t configuration_count = plan_get_configuration_count(&results->plan);
    size_t seed_count = plan_get_seed_count_range(&results->plan).min;
    Overheads *overheads = g_new(Overheads, 1);
    *overheads = (Overheads){
        .results = results,
        .ratios = g_new(Interval, (workload_count + 1) * configuration_count),
        .min_configurations = g_new(size_t, workload_count),
    };
    g_autofree Costs *costs = g_new0(Costs, workload_count * configuration_count);
    for (size_t w = 0; w < workload_count; w++)
        overheads->has_ratios |=
            collect_costs(results, w, seed_count, costs + w * configuration_count);
    effect_estimate_overheads((CostTable){costs, workload_count, configuration_count, seed_count},
                              overheads->ratios, overheads->min_configurations);
    for (size_t i = 0; i < workload_count * configuration_count; i++) {
        g_free((void *)costs[i].total);
        g_free((void *)costs[i].collector);
    }
    return overheads;
}

void overheads_free(Overheads *overheads) {
    g_free(overheads->ratios);
    g_free(overheads->min_configurations);
    g_free(overheads);
}

Interval overheads_find(const Overheads *overheads, size_t workload, Configuration configuration) {
    const ExperimentPlan *plan = &overheads->results->plan;
    size_t offset = size_min(workload, plan->workload_count) * plan_get_configuration_count(plan);
    return overheads->ratios[offset + plan_get_configuration_number(plan, configuration)];
}
