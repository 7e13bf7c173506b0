/* The tables of per-seed statistics, pauses and overheads. */
#include "analysis/report/sections/sections.h"

static void add_pair_cells(Document *document, Pairs pairs) {
    size_t count = pairs.seed_count, lower_count = 0, higher_count = 0;
    for (size_t i = 0; i < count; i++) {
        lower_count += pairs.arm[i] < pairs.baseline[i];
        higher_count += pairs.arm[i] > pairs.baseline[i];
    }
    g_autofree double *arm = g_memdup2(pairs.arm, count * sizeof *arm);
    g_autofree double *baseline = g_memdup2(pairs.baseline, count * sizeof *baseline);
    sample_sort(arm, count);
    sample_sort(baseline, count);
    double mean_ratio = sample_get_mean(arm, count) / sample_get_mean(baseline, count);
    double p95_ratio =
        sample_get_quantile(arm, count, 0.95) / sample_get_quantile(baseline, count, 0.95);
    document_add_cells(document, format_ratio(effect_get_student_interval(pairs)).text,
                       format_number(mean_ratio).text, format_number(p95_ratio).text);
    document_add_cell(document, STYLE_PLAIN, "%zu / %zu / %zu", lower_count,
                      count - lower_count - higher_count, higher_count);
    document_add_cells(
        document, format_number(sample_get_correlation(pairs.arm, pairs.baseline, count)).text);
    document_add_cell(document, STYLE_PLAIN, "%zu, %zu", sample_count_distinct(baseline, count),
                      sample_count_distinct(arm, count));
}

void section_add_pairs(Document *document, const ComparisonSet *set) {
    const ExperimentPlan *plan = &set->results->plan;
    for (size_t i = 0; plan->arm_count > 1 && i < set->deciding_metric_count; i++) {
        size_t metric = set->deciding_metrics[i];
        document_add_heading(document, "Seed by seed: %s", plan->metrics[metric]);
        document_add_paragraph(
            document,
            "Student's t interval is a cross-check on the bootstrap interval. The more the "
            "arms correlate across seeds, the more pairing narrows both. The last column "
            "counts the distinct values of the baseline, then of the arm.");
        document_add_table(document, "glrrrrrr");
        document_add_cells(document, "workload", "arm", "paired ratio, Student", "ratio of means",
                           "ratio of p95s", "lower / same / higher", "correlation",
                           "distinct values");
        FOR_EACH_GRID_INDEX(plan, index) {
            const Comparison *comparison = section_find_comparison(set, index);
            if (!comparison || comparison->metrics[metric].kind != EFFECT_RATIO)
                continue;
            g_auto(PairedSamples) samples =
                paired_samples_collect(set->results, comparison->key,
                                       comparison->pairing.seed_count, plan->metrics[metric]);
            section_start_row(document, plan, index);
            add_pair_cells(document, samples.pairs);
        }
    }
}

void section_add_pauses(Document *document, const ResultSet *results) {
    static const struct {
        const char *field;
        double quantile; /* over the runs */
    } columns[] = {
        {"collections_minor", 0.5},        {"collections_full", 0.5},
        {"pause_p50_instructions", 0.5},   {"pause_p95_instructions", 0.5},
        {"pause_p99_instructions", 0.5},   {"longest_pause_instructions", 0.5},
        {"longest_pause_instructions", 1},
    };
    document_add_heading(document, "Collections and pauses");
    document_add_paragraph(
        document, "Pause lengths are in instructions, and cover only the runs that paused. "
                  "The last column is the maximum over the runs; the others are medians.");
    document_add_table(document, "glrrrrrrr");
    document_add_cells(document, "workload", "arm", "minor", "full", "pause p50", "p95", "p99",
                       "longest", "longest of all");
    FOR_EACH_GRID_INDEX(&results->plan, index) {
        section_start_sample_row(document, results, index);
        for (size_t i = 0; i < COUNT_OF(columns); i++) {
            g_autoptr(GArray) sample =
                result_set_get_common_sample(results, index, columns[i].field);
            double value = get_array_quantile(sample, columns[i].quantile);
            document_add_cells(document, format_metric(columns[i].field, value).text);
        }
    }
}

void section_add_overheads(Document *document, const Overheads *overheads) {
    const ExperimentPlan *plan = &overheads->results->plan;
    if (!overheads->has_ratios)
        return;
    document_add_heading(document, "Lower-bound overhead");
    document_add_paragraph(
        document,
        "Each configuration's instructions, divided by the minimum that any configuration here "
        "executes outside its pauses. That minimum still includes allocation and barriers, so the "
        "true overhead is higher, and adding a configuration can only raise these ratios.");
    document_add_table(document, "glrl");
    document_add_cells(document, "workload", "arm", "overhead", "");
    for (size_t scope = 0; scope < plan_get_scope_count(plan); scope++) {
        for (size_t i = 0; i < plan_get_configuration_count(plan); i++) {
            GridIndex index = {plan_get_scope(plan, scope), plan_get_configuration(plan, i)};
            Interval ratio = overheads_find(overheads, index.workload, index.configuration);
            bool is_min = index.workload == scope && overheads->min_configurations[scope] == i;
            section_start_row(document, plan, index);
            document_add_cells(document, format_ratio(ratio).text);
            document_add_cell(document, STYLE_DIM, "%s", is_min ? "has the minimum" : "");
        }
    }
}
