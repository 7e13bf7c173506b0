/* Arranges rows by a plan, and reads values from them. */
#include "analysis/results/result_set.h"

#include "analysis/stats/sample.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include <inttypes.h>
#include <math.h>

enum { MAX_RUNS = 10 * 1000 * 1000 };

/* A plugin is identified by its hash, since its path may differ between machines. */
static bool differ_in_field(const Row *row, const Row *other, const char *field) {
    if (row_field_equals(row, other, field))
        return false;
    const char *text = row_get_text(row, field), *other_text = row_get_text(other, field);
    if (strcmp(field, "gc") != 0 || !text || !other_text || row_is_null(row, "plugin_hash"))
        return true;
    return strcmp(strchrnul(text, ','), strchrnul(other_text, ',')) != 0;
}

static const char *find_mixed_field(const Row **runs, size_t count) {
    // clang-format off
    static const char *const fields[] = {
        "counter", "perturbation", "ballast_range_bytes", "garbage_range_bytes", "build",
        "workload_hash", "gc", "plugin_hash", "cap_bytes", "heap_bytes", "padding_bytes",
        "profile_settings", "plain_seal", "stress", "slice", "restore", "cache", "fault_price_small",
        "fault_price_huge",
    };
    // clang-format on
    const Row *first = NULL;
    for (size_t seed = 0; seed < count; seed++) {
        for (size_t i = 0; first && runs[seed] && i < COUNT_OF(fields); i++)
            if (differ_in_field(first, runs[seed], fields[i]))
                return fields[i];
        first = first ?: runs[seed];
    }
    return NULL;
}

/* In a sweep the budget is given, and using more of it costs nothing, so the peak is left out. */
static void set_default_metrics(ResultSet *set) {
    static const char *const counted[] = {"instructions", "instructions_gc", DEFAULT_PEAK_METRIC};
    static const char *const timed[] = {"seconds", DEFAULT_PEAK_METRIC};
    bool has_count = false, has_time = false;
    for (size_t i = 0; i < set->rows->len; i++) {
        has_count |= !row_is_null(set->rows->pdata[i], "instructions");
        has_time |= !row_is_null(set->rows->pdata[i], "seconds");
    }
    bool is_counted = has_count || !has_time;
    size_t count = is_counted ? COUNT_OF(counted) : COUNT_OF(timed);
    plan_set_metrics(&set->plan, is_counted ? counted : timed,
                     count - (set->plan.heap_factor_count > 0));
    set->has_default_metrics = true;
}

void result_set_analyze_grid(ResultSet *set) {
    size_t series_count = plan_get_series_count(&set->plan), seed_count = set->plan.seed_count;
    set->mixed_fields = g_new(const char *, series_count);
    for (size_t series = 0; series < series_count; series++)
        set->mixed_fields[series] = find_mixed_field(set->grid + series * seed_count, seed_count);
    for (size_t run = 0; run < series_count * seed_count; run++)
        set->present_count += set->grid[run] != NULL;
    set->expected_count = plan_get_run_count(&set->plan);
    if (set->plan.metric_count == 0)
        set_default_metrics(set);
}

static bool arrange_rows(ResultSet *set, const RunIndex *index, const char *path, char **error) {
    if (plan_get_run_limit(&set->plan) > MAX_RUNS)
        return set_error(error, "%s: its arms, workloads and seeds make over %s runs, the limit",
                         path, format_count(MAX_RUNS).text);
    set->grid = g_new0(const Row *, plan_get_run_limit(&set->plan));
    for (size_t i = 0; i < set->rows->len; i++) {
        const Row *row = set->rows->pdata[i];
        size_t run = run_index_find_run(index, row);
        if (!plan_has_run(&set->plan, run)) {
            set->unplanned_count++;
        } else if (!set->grid[run]) {
            set->grid[run] = row;
        } else {
            const RowField *field =
                row_find_difference(set->grid[run], row, row_field_is_deterministic);
            if (field)
                return set_error(
                    error, "%s: two rows for %s under %s with seed %" PRIu64 " differ in '%s'",
                    path, row_get_text(row, "workload"), row_get_arm(row),
                    row_get_integer(row, "seed"), field->name);
            set->duplicate_count++;
        }
    }
    result_set_analyze_grid(set);
    return true;
}

ResultSet *result_set_allocate(GPtrArray *rows) {
    ResultSet *set = g_new0(ResultSet, 1);
    set->rows = g_ptr_array_ref(rows);
    set->unmatched = g_ptr_array_new_with_free_func(g_free);
    return set;
}

ResultSet *result_set_load(const char *path, char **error) {
    g_autofree char *file = result_file_resolve_path(path);
    ResultFileEnd end;
    g_autoptr(GPtrArray) rows = result_file_read(file, &end, error);
    if (!rows)
        return NULL;
    g_autoptr(ResultSet) set = result_set_allocate(rows);
    set->is_truncated = end.is_truncated;
    const char *name = basename(file);
    g_autofree char *plan_path = g_strdup_printf("%.*s" PLAN_FILE, (int)(name - file), file);
    bool has_plan = strcmp(name, RESULTS_FILE) == 0 && g_file_test(plan_path, G_FILE_TEST_EXISTS);
    if (has_plan ? !plan_load(&set->plan, plan_path, error)
                 : rows->len == 0 && !set_error(error, "%s contains no result rows", file))
        return NULL;
    g_autoptr(RunIndex) index =
        has_plan ? run_index_create(&set->plan) : run_index_infer(&set->plan, rows);
    return arrange_rows(set, index, file, error) ? g_steal_pointer(&set) : NULL;
}

ResultSet *result_set_create(const ExperimentPlan *plan, GPtrArray *rows) {
    ResultSet *set = result_set_allocate(rows);
    set->plan = plan_copy(plan);
    g_autoptr(RunIndex) index = run_index_create(&set->plan);
    char *error;
    if (!arrange_rows(set, index, RESULTS_FILE, &error))
        exit_with_error(EXIT_USAGE, "%s", error);
    return set;
}

void result_set_free(ResultSet *set) {
    plan_clear(&set->plan);
    g_ptr_array_unref(set->rows);
    g_ptr_array_unref(set->unmatched);
    g_free(set->grid);
    g_free(set->mixed_fields);
    g_free(set);
}

const Row **result_set_get_runs(const ResultSet *set, GridIndex index) {
    return set->grid + plan_get_series_number(&set->plan, index) * set->plan.seed_count;
}

const char *result_set_get_mixed_field(const ResultSet *set, GridIndex index) {
    return set->mixed_fields[plan_get_series_number(&set->plan, index)];
}

RunStatus result_set_get_status(const ResultSet *set, const Row *run) {
    return row_get_effective_status(run, set->plan.expects_out_of_memory);
}

bool result_set_is_outcome(const ResultSet *set, const Row *run) {
    RunStatus status = result_set_get_status(set, run);
    return status == RUN_OK || (status == RUN_OUT_OF_MEMORY && set->plan.heap_factor_count > 0);
}

const char *row_describe_failure(const Row *run) {
    return row_is_ok(run) ? "the run " CAUGHT_OUT_OF_MEMORY_MESSAGE : row_get_text(run, "status");
}

double result_set_get_value(const ResultSet *set, const Row *run, const char *field) {
    return run && result_set_get_status(set, run) == RUN_OK ? row_get_number(run, field) : NAN;
}

static GArray *collect_sample(const ResultSet *set, GridIndex index, size_t seed_count,
                              const char *field) {
    const Row **runs = result_set_get_runs(set, index);
    GArray *sample = g_array_sized_new(false, false, sizeof(double), (guint)seed_count);
    for (size_t seed = 0; seed < seed_count; seed++) {
        double value = result_set_get_value(set, runs[seed], field);
        if (!isnan(value))
            g_array_append_val(sample, value);
    }
    sample_sort((double *)sample->data, sample->len);
    return sample;
}

GArray *result_set_get_sample(const ResultSet *set, GridIndex index, const char *field) {
    return collect_sample(set, index, set->plan.seed_count, field);
}

size_t result_set_get_common_seed_count(const ResultSet *set, GridIndex index) {
    size_t min = set->plan.seed_count;
    for (index.configuration.arm = 0; index.configuration.arm < set->plan.arm_count;
         index.configuration.arm++)
        min = size_min(min, plan_get_seed_count(&set->plan, index));
    return min;
}

GArray *result_set_get_common_sample(const ResultSet *set, GridIndex index, const char *field) {
    return collect_sample(set, index, result_set_get_common_seed_count(set, index), field);
}

bool metric_is_peak(const char *metric) {
    return g_str_has_prefix(metric, "peak_");
}

static const char *find_metric(const ResultSet *set, bool is_peak) {
    for (size_t i = 0; i < set->plan.metric_count; i++)
        if (metric_is_peak(set->plan.metrics[i]) == is_peak)
            return set->plan.metrics[i];
    return NULL;
}

const char *result_set_get_cost_metric(const ResultSet *set) {
    return find_metric(set, false);
}

const char *result_set_get_peak_metric(const ResultSet *set, const char *default_metric) {
    return find_metric(set, true) ?: default_metric;
}
