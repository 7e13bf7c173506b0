/* Helpers for the sections. */
#include "analysis/report/sections/sections.h"

const Style verdict_styles[VERDICT_LIMIT] = {
    [VERDICT_BETTER] = STYLE_GOOD,
    [VERDICT_WORSE] = STYLE_BAD,
    [VERDICT_TRADE_OFF] = STYLE_WARNING,
    [VERDICT_INVALID] = STYLE_BAD,
};

const Comparison *section_find_comparison(const ComparisonSet *set, GridIndex index) {
    return index.configuration.arm ? comparison_set_find(set, index.workload, index.configuration)
                                   : NULL;
}

void section_start_row(Document *document, const ExperimentPlan *plan, GridIndex index) {
    g_autofree char *workload =
        label_format_workload(plan, index.workload, index.configuration.heap);
    document_add_cells(document, workload, plan->arms[index.configuration.arm].name);
}

void section_start_sample_row(Document *document, const ResultSet *results, GridIndex index) {
    g_autofree char *workload =
        label_format_workload(&results->plan, index.workload, index.configuration.heap);
    g_autofree char *arm = label_format_sample(results, index);
    document_add_cells(document, workload, arm);
}

double get_array_quantile(const GArray *sample, double quantile) {
    return sample->len ? sample_get_quantile((double *)sample->data, sample->len, quantile) : NAN;
}
