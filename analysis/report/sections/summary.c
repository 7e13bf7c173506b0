/* The sentence on each arm with which a report starts. */
#include "analysis/report/sections/sections.h"

/* The text before and after the baseline's name. */
typedef struct {
    const char *prefix, *suffix;
} Predicate;

static Predicate get_predicate(const Comparison *comparison) {
    static const Predicate verdicts[] = {
        [VERDICT_BETTER] = {"is better than", ""},
        [VERDICT_WORSE] = {"is worse than", ""},
        [VERDICT_EQUIVALENT] = {"is equivalent to", ""},
        [VERDICT_TRADE_OFF] = {"is a trade-off against", ""},
        [VERDICT_INVALID] = {"cannot be compared with", ""},
    };
    static const Predicate bounds[] = {
        [BOUND_NONE] = {"cannot be ranked against", ""},
        [BOUND_PARTIAL] = {"cannot be ranked against", ""},
        [BOUND_NO_WORSE] = {"is no worse than", ""},
        [BOUND_NO_BETTER] = {"is no better than", ""},
        [BOUND_BETTER_OR_TRADE_OFF] = {"is better than", " or a trade-off"},
        [BOUND_WORSE_OR_TRADE_OFF] = {"is worse than", " or a trade-off"},
    };
    return comparison->verdict == VERDICT_INCONCLUSIVE ? bounds[comparison->bound]
                                                       : verdicts[comparison->verdict];
}

static char *describe_metric(const ExperimentPlan *plan, const Comparison *comparison,
                             size_t metric) {
    const MetricComparison *result = &comparison->metrics[metric];
    const char *label = metric_get_label(plan->metrics[metric]);
    Interval ratio = result->deciding_ratio;
    if (result->is_identical)
        return g_strdup_printf("identical %s", label);
    if (result->verdict == VERDICT_EQUIVALENT)
        return g_strdup_printf("%s within %g%%", label, 100 * plan->margin);
    if (result->verdict == VERDICT_INCONCLUSIVE && !isfinite(ratio.high))
        return g_strdup_printf("%s undecided", label);
    if (result->verdict == VERDICT_INCONCLUSIVE)
        return g_strdup_printf("%s between %s and %s", label, format_change(ratio.low).text,
                               format_change(ratio.high).text);
    FixedString amount =
        result->kind == EFFECT_RATIO
            ? format_fixed_string("%.1f%%", 100 * fabs(ratio.value - 1))
            : format_metric(plan->metrics[metric], fabs(result->effect.interval.value));
    return g_strdup_printf("%s %s %s", label, amount.text, ratio.value < 1 ? "lower" : "higher");
}

/* Appends the largest regression on one workload, among the metrics whose geomean is not worse. */
static void append_max_regression(GString *text, const ComparisonSet *set,
                                  const Comparison *suite) {
    const ExperimentPlan *plan = &set->results->plan;
    size_t max_workload = 0, max_metric = 0;
    double max_ratio = -INFINITY;
    for (size_t w = 0; w < plan->workload_count; w++) {
        for (size_t i = 0; i < set->deciding_metric_count; i++) {
            size_t m = set->deciding_metrics[i];
            const MetricComparison *result =
                &comparison_set_find(set, w, suite->key.arm)->metrics[m];
            if (result->verdict != VERDICT_WORSE || suite->metrics[m].verdict == VERDICT_WORSE ||
                result->deciding_ratio.value <= max_ratio)
                continue;
            max_ratio = result->deciding_ratio.value;
            max_workload = w;
            max_metric = m;
        }
    }
    if (max_ratio == -INFINITY)
        return;
    g_autofree char *description =
        describe_metric(plan, comparison_set_find(set, max_workload, suite->key.arm), max_metric);
    g_string_append_printf(text, "; but %s on %s", description, plan->workloads[max_workload]);
}

static GString *describe_evidence(const ComparisonSet *set, const Comparison *suite) {
    if (suite->is_forced || suite->verdict == VERDICT_INVALID)
        return g_string_new(suite->reason);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < set->deciding_metric_count; i++) {
        g_autofree char *metric =
            describe_metric(&set->results->plan, suite, set->deciding_metrics[i]);
        append_list_item(text, ", ", "%s", metric);
    }
    append_max_regression(text, set, suite);
    g_autofree char *faults = verdict_text_describe_faults(set, suite);
    if (faults)
        g_string_append_printf(text, "; %s", faults);
    if (suite->pairing.differing_output_count > 0)
        g_string_append(text, "; their outputs differ");
    return text;
}

void section_add_summary(Document *document, const ComparisonSet *set) {
    const ExperimentPlan *plan = &set->results->plan;
    if (plan_get_heap_count(plan) > 1)
        return;
    g_autofree char *scope = plan->workload_count > 1
                                 ? g_strdup_printf("Over %zu workloads", plan->workload_count)
                                 : g_strdup_printf("On %s", plan->workloads[0]);
    for (size_t arm = 1; arm < plan->arm_count; arm++) {
        if (!plan_is_candidate(plan, arm))
            continue;
        const Comparison *suite = comparison_set_find(set, EVERY_WORKLOAD, (Configuration){0, arm});
        Predicate predicate = get_predicate(suite);
        g_autofree char *label = label_format_configuration(plan, suite->key.arm);
        g_autoptr(GString) evidence = describe_evidence(set, suite);
        document_add_text(document, ELEMENT_PARAGRAPH, verdict_styles[suite->verdict],
                          "%s, %s %s %s%s: %s.", scope, label, predicate.prefix, plan->arms[0].name,
                          predicate.suffix, evidence->str);
    }
}
