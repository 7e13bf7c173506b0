/* The tables of the baseline's means and the arms' ratios. */
#include "analysis/report/sections/sections.h"

/* As many as fit the width of a terminal. */
enum { METRICS_PER_TABLE = 3 };

/* A table of the plan's metrics with indices in [first, end). Only the first table has verdicts. */
typedef struct {
    Document *document;
    const ComparisonSet *set;
    size_t first, end;
    bool is_detailed;
} RatioTable;

static FixedString format_effect(const MetricComparison *result, const char *metric) {
    Interval interval = result->effect.interval;
    if (result->kind != EFFECT_DIFFERENCE)
        return result->kind == EFFECT_RATIO ? format_ratio(interval) : (FixedString){"-"};
    double half_width = fmax(interval.high - interval.value, interval.value - interval.low);
    return format_fixed_string(
        "%s%s%s%s", interval.value < 0 ? "" : "+", format_metric(metric, interval.value).text,
        half_width > 0 ? " ± " : "", half_width > 0 ? format_metric(metric, half_width).text : "");
}

static void add_baseline_row(RatioTable table, GridIndex index) {
    const ResultSet *results = table.set->results;
    section_start_row(table.document, &results->plan, index);
    g_auto(Pairing) pairing = pairing_check(
        results, (ComparisonKey){index.workload, index.configuration, index.configuration});
    for (size_t m = table.first; m < table.end; m++) {
        const char *metric = results->plan.metrics[m];
        g_autoptr(GArray) sample = result_set_get_sample(results, index, metric);
        bool has_mean = sample->len > 0 && !pairing.invalid_reason;
        double mean = has_mean ? sample_get_mean((double *)sample->data, sample->len) : NAN;
        document_add_cell(table.document, STYLE_DIM, "%s",
                          has_mean ? format_metric(metric, mean).text : "-");
    }
    document_add_cell(table.document, STYLE_DIM, "%s", table.first ? "" : "baseline");
    document_add_cells(table.document, "");
}

static void add_arm_row(RatioTable table, GridIndex index) {
    const ExperimentPlan *plan = &table.set->results->plan;
    const Comparison *comparison = section_find_comparison(table.set, index);
    bool includes_reason = table.is_detailed || comparison->verdict == VERDICT_INVALID;
    g_autoptr(GString) remarks =
        table.first ? g_string_new(NULL)
                    : verdict_text_join_remarks(table.set, comparison, includes_reason);
    section_start_row(table.document, plan, index);
    for (size_t m = table.first; m < table.end; m++) {
        const MetricComparison *result = &comparison->metrics[m];
        bool is_ratio = result->kind == EFFECT_RATIO;
        document_add_cell(table.document, is_ratio ? verdict_styles[result->verdict] : STYLE_PLAIN,
                          "%s", format_effect(result, plan->metrics[m]).text);
        if (index.workload == EVERY_WORKLOAD && is_ratio &&
            result->workload_count < plan->workload_count)
            append_list_item(
                remarks, "; ", "%s: over %zu of %zu workloads, as the baseline has a 0 on the rest",
                metric_get_label(plan->metrics[m]), result->workload_count, plan->workload_count);
    }
    document_add_cell(table.document, verdict_styles[comparison->verdict], "%s",
                      table.first ? "" : verdict_text_format_label(table.set, comparison).text);
    document_add_cell(table.document, STYLE_DIM, "%s", remarks->str);
}

static void add_ratio_table(RatioTable table) {
    const ExperimentPlan *plan = &table.set->results->plan;
    document_add_table(table.document,
                       format_fixed_string("gl%.*sln", (int)(table.end - table.first), "rrr").text);
    document_add_cells(table.document, "workload", "arm");
    for (size_t m = table.first; m < table.end; m++)
        document_add_cells(table.document, metric_get_label(plan->metrics[m]));
    document_add_cells(table.document, table.first ? "" : "verdict", "");
    for (size_t scope = 0; scope < plan_get_scope_count(plan); scope++) {
        FOR_EACH_CONFIGURATION(plan, configuration) {
            GridIndex index = {plan_get_scope(plan, scope), configuration};
            if (index.configuration.arm > 0)
                add_arm_row(table, index);
            else if (index.workload != EVERY_WORKLOAD)
                add_baseline_row(table, index);
        }
    }
}

void section_add_ratios(Document *document, const ComparisonSet *set, bool is_detailed) {
    const ExperimentPlan *plan = &set->results->plan;
    SeedCountRange range = plan_get_seed_count_range(plan);
    FixedString seeds =
        range.min == range.max
            ? format_fixed_string("%zu seed%s", range.min, get_plural_suffix(range.min))
            : format_fixed_string("%zu to %zu seeds", range.min, range.max);
    if (plan->arm_count == 1)
        document_add_heading(document, "Means over %s", seeds.text);
    else
        document_add_heading(
            document, "The baseline's means, and paired ratios to it with 95%% intervals (%s)",
            seeds.text);
    for (size_t m = 0; m < plan->metric_count; m += METRICS_PER_TABLE)
        add_ratio_table((RatioTable){
            document, set, m, size_min(m + METRICS_PER_TABLE, plan->metric_count), is_detailed});
}
