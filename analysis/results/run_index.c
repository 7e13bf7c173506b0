/* Converts between run numbers, grid coordinates and the names in rows. */
#include "analysis/results/run_index.h"

#include "analysis/stats/sample.h"
#include "analysis/support/text.h"
#include <math.h>
#include <stdckdint.h>

size_t plan_get_heap_count(const ExperimentPlan *plan) {
    return size_max(plan->heap_factor_count, 1);
}

size_t plan_get_configuration_count(const ExperimentPlan *plan) {
    return plan_get_heap_count(plan) * plan->arm_count;
}

Configuration plan_get_configuration(const ExperimentPlan *plan, size_t number) {
    return (Configuration){number / plan->arm_count, number % plan->arm_count};
}

size_t plan_get_configuration_number(const ExperimentPlan *plan, Configuration configuration) {
    return configuration.heap * plan->arm_count + configuration.arm;
}

bool plan_is_candidate(const ExperimentPlan *plan, size_t arm) {
    return arm > 0 && !plan->arms[arm].seed_offset;
}

size_t plan_get_scope_count(const ExperimentPlan *plan) {
    return plan->workload_count + (plan->workload_count > 1);
}

size_t plan_get_scope(const ExperimentPlan *plan, size_t number) {
    return number < plan->workload_count ? number : EVERY_WORKLOAD;
}

size_t plan_get_series_count(const ExperimentPlan *plan) {
    return plan_get_configuration_count(plan) * plan->workload_count;
}

size_t plan_get_series_number(const ExperimentPlan *plan, GridIndex index) {
    size_t group = index.configuration.heap * plan->workload_count + index.workload;
    return group * plan->arm_count + index.configuration.arm;
}

GridIndex plan_get_grid_index(const ExperimentPlan *plan, size_t series) {
    size_t group = series / plan->arm_count;
    return (GridIndex){group % plan->workload_count,
                       {group / plan->workload_count, series % plan->arm_count}};
}

GridIndex plan_get_next_grid_index(const ExperimentPlan *plan, GridIndex index) {
    size_t next = plan_get_configuration_number(plan, index.configuration) + 1;
    size_t count = plan_get_configuration_count(plan);
    return (GridIndex){index.workload + next / count, plan_get_configuration(plan, next % count)};
}

static size_t get_series_seed_count(const ExperimentPlan *plan, size_t series) {
    return plan->series_seed_counts ? plan->series_seed_counts[series] : plan->seed_count;
}

size_t plan_get_seed_count(const ExperimentPlan *plan, GridIndex index) {
    if (index.workload != EVERY_WORKLOAD)
        return get_series_seed_count(plan, plan_get_series_number(plan, index));
    size_t min = plan->seed_count;
    for (index.workload = 0; index.workload < plan->workload_count; index.workload++)
        min = size_min(min, plan_get_seed_count(plan, index));
    return min;
}

SeedCountRange plan_get_seed_count_range(const ExperimentPlan *plan) {
    SeedCountRange range = {SIZE_MAX, 0};
    for (size_t series = 0; series < plan_get_series_count(plan); series++) {
        size_t count = get_series_seed_count(plan, series);
        range = (SeedCountRange){size_min(range.min, count), size_max(range.max, count)};
    }
    return range;
}

size_t plan_get_run_limit(const ExperimentPlan *plan) {
    size_t limit;
    return ckd_mul(&limit, plan_get_series_count(plan), plan->seed_count) ? SIZE_MAX : limit;
}

bool plan_has_run(const ExperimentPlan *plan, size_t run) {
    return run != SIZE_MAX &&
           run % plan->seed_count < get_series_seed_count(plan, run / plan->seed_count);
}

size_t plan_get_run_count(const ExperimentPlan *plan) {
    if (!plan->series_seed_counts)
        return plan_get_run_limit(plan);
    size_t run_count = 0;
    for (size_t series = 0; series < plan_get_series_count(plan); series++)
        run_count += plan->series_seed_counts[series];
    return run_count;
}

const char *row_get_arm(const Row *row) {
    return row_get_text(row, "arm") ?: row_get_text(row, "gc");
}

/* Each table maps the text of a coordinate to its index in the plan, plus 1. */
struct RunIndex {
    const ExperimentPlan *plan;
    GHashTable *heaps, *workloads, *arms;
    GHashTable *seeds; /* empty unless the plan was inferred, when seeds need not be consecutive */
};

/* Returns whether `key` is new. */
static bool add_key(GHashTable *table, const char *key) {
    return !g_hash_table_contains(table, key) &&
           g_hash_table_insert(table, g_strdup(key),
                               GSIZE_TO_POINTER(g_hash_table_size(table) + 1));
}

static size_t find_key(GHashTable *table, const char *key) {
    return GPOINTER_TO_SIZE(g_hash_table_lookup(table, key)) - 1;
}

static FixedString format_factor_key(double factor) {
    return format_fixed_string("%.12g", factor);
}

static GHashTable *create_key_table(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

RunIndex *run_index_create(const ExperimentPlan *plan) {
    g_autoptr(RunIndex) index = g_new(RunIndex, 1);
    *index = (RunIndex){plan, create_key_table(), create_key_table(), create_key_table(),
                        create_key_table()};
    bool is_unique = true;
    for (size_t i = 0; i < plan->heap_factor_count; i++)
        is_unique &= add_key(index->heaps, format_factor_key(plan->heap_factors[i]).text);
    for (size_t i = 0; i < plan->workload_count; i++)
        is_unique &= add_key(index->workloads, plan->workloads[i]);
    for (size_t i = 0; i < plan->arm_count; i++)
        is_unique &= add_key(index->arms, plan->arms[i].name);
    return is_unique ? g_steal_pointer(&index) : NULL;
}

static int compare_seeds(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

RunIndex *run_index_infer(ExperimentPlan *plan, const GPtrArray *rows) {
    *plan = (ExperimentPlan){.arms = g_new0(PlanArm, rows->len),
                             .workloads = g_new(char *, rows->len),
                             .heap_factors = g_new(double, rows->len),
                             .margin = PLAN_DEFAULT_MARGIN};
    g_autofree uint64_t *seeds = g_new(uint64_t, rows->len);
    g_autoptr(RunIndex) seen = run_index_create(plan);
    for (size_t i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        double factor = row_get_number(row, "heap_factor");
        if (add_key(seen->arms, row_get_arm(row)))
            plan->arms[plan->arm_count++].name = g_strdup(row_get_arm(row));
        if (add_key(seen->workloads, row_get_text(row, "workload")))
            plan->workloads[plan->workload_count++] = g_strdup(row_get_text(row, "workload"));
        if (!isnan(factor) && add_key(seen->heaps, format_factor_key(factor).text))
            plan->heap_factors[plan->heap_factor_count++] = factor;
        seeds[i] = row_get_integer(row, "seed");
    }
    sample_sort(plan->heap_factors, plan->heap_factor_count);
    qsort(seeds, rows->len, sizeof *seeds, compare_seeds);
    RunIndex *index = run_index_create(plan);
    for (size_t i = 0; i < rows->len; i++)
        plan->seed_count += add_key(index->seeds, format_hash(seeds[i]).text);
    return index;
}

void run_index_free(RunIndex *index) {
    g_hash_table_unref(index->heaps);
    g_hash_table_unref(index->workloads);
    g_hash_table_unref(index->arms);
    g_hash_table_unref(index->seeds);
    g_free(index);
}

size_t run_index_find_series(const RunIndex *index, double heap_factor, const char *workload,
                             const char *arm) {
    bool has_no_sweep = isnan(heap_factor) && !index->plan->heap_factor_count;
    GridIndex found = {
        find_key(index->workloads, workload),
        {has_no_sweep ? 0 : find_key(index->heaps, format_factor_key(heap_factor).text),
         find_key(index->arms, arm)}};
    if (found.workload == SIZE_MAX || found.configuration.heap == SIZE_MAX ||
        found.configuration.arm == SIZE_MAX)
        return SIZE_MAX;
    return plan_get_series_number(index->plan, found);
}

size_t run_index_find_run(const RunIndex *index, const Row *row) {
    const ExperimentPlan *plan = index->plan;
    size_t series = run_index_find_series(index, row_get_number(row, "heap_factor"),
                                          row_get_text(row, "workload"), row_get_arm(row));
    if (series == SIZE_MAX)
        return SIZE_MAX;
    uint64_t seed = row_get_integer(row, "seed");
    uint64_t number =
        g_hash_table_size(index->seeds)
            ? find_key(index->seeds, format_hash(seed).text)
            : seed - plan->first_seed - plan->arms[series % plan->arm_count].seed_offset;
    return number < plan->seed_count ? series * plan->seed_count + number : SIZE_MAX;
}
