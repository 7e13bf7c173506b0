/* The table of each metric's verdict and the interval that decided it. */
#include "analysis/report/sections/sections.h"

static void add_metric_row(Document *document, const ComparisonSet *set, GridIndex index,
                           size_t metric) {
    const ExperimentPlan *plan = &set->results->plan;
    const Comparison *comparison = section_find_comparison(set, index);
    section_start_row(document, plan, index);
    document_add_cell(document, STYLE_PLAIN, "%zu", comparison->pairing.seed_count);
    document_add_cells(document, metric_get_label(plan->metrics[metric]),
                       verdict_text_format_deciding_interval(set, comparison, metric).text);
    document_add_cell(document, verdict_styles[comparison->metrics[metric].verdict], "%s",
                      verdict_text_format_metric_label(set, comparison, metric).text);
}

void section_add_metric_verdicts(Document *document, const ComparisonSet *set, bool is_detailed) {
    const ExperimentPlan *plan = &set->results->plan;
    bool has_all_metrics = is_detailed || plan_get_heap_count(plan) == 1;
    size_t metric_count = has_all_metrics ? plan->metric_count : set->deciding_metric_count;
    bool has_table = false;
    for (size_t scope = 0; scope < plan_get_scope_count(plan); scope++) {
        FOR_EACH_CONFIGURATION(plan, configuration) {
            GridIndex index = {plan_get_scope(plan, scope), configuration};
            const Comparison *comparison = section_find_comparison(set, index);
            if (!comparison || comparison->pairing.invalid_reason || comparison->is_forced)
                continue;
            if (!has_table) {
                document_add_heading(
                    document, "Each metric's verdict, and the corrected interval that decided it");
                document_add_table(document, "glrlrl");
                document_add_cells(document, "workload", "arm", "seeds", "metric", "change",
                                   "verdict");
                has_table = true;
            }
            for (size_t m = 0; m < metric_count; m++)
                add_metric_row(document, set, index,
                               has_all_metrics ? m : set->deciding_metrics[m]);
        }
    }
}
