/* The method section: how the statistics were computed, and what the rows say was run. */
#include "analysis/report/sections/sections.h"
#include "analysis/stats/bootstrap.h"

enum { MAX_LISTED_VALUES = 4 };

/* A row for each of the first distinct values of a field. */
typedef struct {
    const char *field;
    const Row *rows[MAX_LISTED_VALUES + 1];
    size_t count;
} DistinctValues;

static void collect_values(DistinctValues *values, const Row **runs, size_t run_count) {
    for (size_t i = 0; i < run_count && values->count <= MAX_LISTED_VALUES; i++) {
        if (!runs[i] || row_is_null(runs[i], values->field))
            continue;
        size_t j = 0;
        while (j < values->count && !row_field_equals(values->rows[j], runs[i], values->field))
            j++;
        if (j == values->count)
            values->rows[values->count++] = runs[i];
    }
}

static void add_values_row(Document *document, const char *prefix, const char *name,
                           const DistinctValues *values) {
    if (values->count == 0)
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < size_min(values->count, MAX_LISTED_VALUES); i++) {
        const char *text = row_get_text(values->rows[i], values->field);
        double number = row_get_number(values->rows[i], values->field);
        append_list_item(list, "; ", "%s", text ?: format_metric(values->field, number).text);
    }
    document_add_cell(document, STYLE_PLAIN, "%s%s", prefix, name);
    document_add_cell(document, STYLE_PLAIN, "%s%s", list->str,
                      values->count > MAX_LISTED_VALUES ? "; and more" : "");
}

static void add_settings_table(Document *document, const ResultSet *results) {
    static const char *const fields[] = {"profile",
                                         "profile_settings",
                                         "counter",
                                         "perturbation",
                                         "ballast_range_bytes",
                                         "garbage_range_bytes",
                                         "build",
                                         "compiler",
                                         "flags",
                                         "host"};
    const ExperimentPlan *plan = &results->plan;
    document_add_table(document, "ll");
    document_add_cells(document, "setting", "value");
    for (size_t arm = 0; arm < plan->arm_count; arm++) {
        DistinctValues values = {.field = "gc"};
        for (size_t heap = 0; heap < plan_get_heap_count(plan); heap++)
            for (size_t w = 0; w < plan->workload_count; w++)
                collect_values(&values, result_set_get_runs(results, (GridIndex){w, {heap, arm}}),
                               plan->seed_count);
        add_values_row(document, "arm ", plan->arms[arm].name, &values);
    }
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        DistinctValues values = {.field = fields[i]};
        collect_values(&values, results->grid, plan_get_run_limit(plan));
        add_values_row(document, "", fields[i], &values);
    }
}

/* The maximum of `field` over the runs under the scaled perturbation, or NAN if there are none. */
static double find_scaled_max(const ResultSet *results, const char *field) {
    double max = NAN;
    FOR_EACH_RUN(results, run) {
        if (g_strcmp0(row_get_text(run, "perturbation"), "scaled") == 0)
            max = fmax(max, row_get_number(run, field));
    }
    return max;
}

static void add_perturbation(Document *document, const ResultSet *results) {
    double ballast_bytes = find_scaled_max(results, "ballast_range_bytes");
    if (isnan(ballast_bytes))
        return;
    double garbage_bytes = find_scaled_max(results, "garbage_range_bytes");
    double garbage_rate = find_scaled_max(results, "garbage_rate");
    document_add_paragraph(
        document,
        "The scaled perturbation varies when collections happen, with the same additions to every "
        "arm on a given seed. Ballast stays alive, so it adds to every arm's peak. It is up to an "
        "eighth of the workload's live size, or up to 64 KiB if that is more or the heap has a "
        "budget; the widest range here is 0 to %s. Initial garbage is dead from the start; its "
        "widest range is 0 to %s. Recurring garbage is added as the program runs, at up to an "
        "eighth of the program's own garbage; the highest garbage_rate here is %s. Unless a "
        "profile fixes them, the seed also moves small host blocks around the first arenas.",
        format_metric("ballast_range_bytes", ballast_bytes).text,
        format_metric("garbage_range_bytes", garbage_bytes).text, format_number(garbage_rate).text);
}

void section_add_method(Document *document, const ComparisonSet *set) {
    const ExperimentPlan *plan = &set->results->plan;
    document_add_heading(document, "Method");
    document_add_paragraph(
        document,
        "A ratio is the geometric mean of arm / baseline, over seeds and then over workloads. For "
        "a metric that can be 0, the mean difference is used instead. Intervals come from up to %s "
        "bootstrap resamples of the seeds, with random seed %d. Verdicts use wider intervals, "
        "listed in comparisons.csv, that are Bonferroni-corrected for %zu comparisons over the "
        "suite and %zu on single workloads. The results apply to the perturbation that was used.",
        format_count(BOOTSTRAP_MAX_RESAMPLES).text, BOOTSTRAP_SEED,
        comparison_set_get_verdict_family_size(set, EVERY_WORKLOAD),
        comparison_set_get_verdict_family_size(set, 0));
    if (plan->stage_count > 0)
        document_add_paragraph(
            document,
            "The design is group-sequential, with %zu stages from %zu to %zu seeds. A comparison "
            "proceeded to the next stage only while its verdict was open, and the correction "
            "counts each stage as a comparison. A geomean uses the seeds that all its workloads "
            "have.",
            plan->stage_count, plan->stages[0], plan->stages[plan->stage_count - 1]);
    add_perturbation(document, set->results);
    add_settings_table(document, set->results);
}
