/* Each arm's verdict, with its evidence. */
#include "analysis/comparison/rule_result.h"
#include "analysis/report/sections/sections.h"

#define add_item(document, ...) document_add_text(document, ELEMENT_ITEM, STYLE_PLAIN, __VA_ARGS__)

/* A geomean can hide one workload's regression, so the best and worst workloads are listed too. */
static void add_metric_item(Document *document, const ComparisonSet *set, const Comparison *suite,
                            size_t metric) {
    const ExperimentPlan *plan = &set->results->plan;
    g_autoptr(GString) text =
        g_string_new(verdict_text_format_deciding_interval(set, suite, metric).text);
    if (!suite->is_forced)
        append_list_item(text, ", ", "%s",
                         verdict_text_format_metric_label(set, suite, metric).text);
    size_t best = 0, worst = 0;
    double min_ratio = INFINITY, max_ratio = -INFINITY;
    for (size_t w = 0; w < plan->workload_count; w++) {
        const MetricComparison *result =
            &comparison_set_find(set, w, suite->key.arm)->metrics[metric];
        double ratio = result->kind == EFFECT_RATIO ? result->effect.interval.value : NAN;
        best = ratio < min_ratio ? w : best;
        worst = ratio > max_ratio ? w : worst;
        min_ratio = fmin(min_ratio, ratio);
        max_ratio = fmax(max_ratio, ratio);
    }
    if (best != worst)
        append_list_item(text, "; ", "from %s on %s to %s on %s", format_change(min_ratio).text,
                         plan->workloads[best], format_change(max_ratio).text,
                         plan->workloads[worst]);
    add_item(document, "%s %s.", metric_get_label(plan->metrics[metric]), text->str);
}

static void add_verdict_counts(Document *document, const ComparisonSet *set,
                               Configuration configuration) {
    FixedString labels[(size_t)VERDICT_LIMIT + BOUND_LIMIT] = {};
    size_t counts[COUNT_OF(labels)] = {};
    for (size_t w = 0; w < set->results->plan.workload_count; w++) {
        const Comparison *comparison = comparison_set_find(set, w, configuration);
        size_t index =
            comparison->bound ? (size_t)VERDICT_LIMIT + comparison->bound : comparison->verdict;
        labels[index] = comparison->bound == BOUND_PARTIAL
                            ? (FixedString){"partly decided"}
                            : verdict_text_format_label(set, comparison);
        counts[index]++;
    }
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (counts[i] > 0)
            append_list_item(list, ", ", "%zu %s", counts[i], labels[i].text);
    add_item(document, "Workloads: %s.", list->str);
}

static void add_rule_result(Document *document, const ComparisonSet *set,
                            Configuration configuration) {
    static const Style styles[] = {[RULE_ACCEPT] = STYLE_GOOD, [RULE_REJECT] = STYLE_BAD};
    g_autoptr(GPtrArray) explanations = g_ptr_array_new_with_free_func(g_free);
    RuleResult result = rule_evaluate(set, configuration, explanations);
    document_add_text(document, ELEMENT_ITEM, styles[result], "By the rule: %s.",
                      rule_result_names[result]);
    for (size_t i = 0; i < explanations->len; i++)
        add_item(document, "%s.", (char *)explanations->pdata[i]);
}

static void add_reason(Document *document, const Comparison *comparison, const char *heap_label) {
    add_item(document, "Why %s%s: %s.",
             comparison->bound == BOUND_NONE ? verdict_names[comparison->verdict] : "only a bound",
             heap_label, comparison->reason);
}

static void add_warnings(Document *document, const ComparisonSet *set, const Comparison *comparison,
                         const char *heap_label) {
    char *warnings[] = {verdict_text_describe_faults(set, comparison),
                        verdict_text_describe_outputs(comparison)};
    for (size_t i = 0; i < COUNT_OF(warnings); i++) {
        if (warnings[i])
            document_add_text(document, ELEMENT_ITEM, STYLE_WARNING, "Caution%s: %s.", heap_label,
                              warnings[i]);
        g_free(warnings[i]);
    }
}

static void add_arm_verdict(Document *document, const ComparisonSet *set, size_t arm) {
    const ExperimentPlan *plan = &set->results->plan;
    Configuration configuration = {0, arm};
    const Comparison *suite = comparison_set_find(set, EVERY_WORKLOAD, configuration);
    g_autofree char *label = label_format_configuration(plan, configuration);
    document_add_text(document, ELEMENT_VERDICT, verdict_styles[suite->verdict],
                      "%s against %s: %s", label, plan->arms[0].name,
                      verdict_text_format_label(set, suite).text);
    for (size_t i = 0; i < set->deciding_metric_count; i++)
        if (suite->metrics[set->deciding_metrics[i]].kind != EFFECT_NONE)
            add_metric_item(document, set, suite, set->deciding_metrics[i]);
    if (suite->reason)
        add_reason(document, suite, "");
    g_autofree char *holes = verdict_text_describe_holes(set, suite);
    if (holes)
        add_item(document, "Note: %s.", holes);
    add_warnings(document, set, suite, "");
    if (plan->workload_count > 1 && !suite->is_forced)
        add_verdict_counts(document, set, configuration);
    if (plan->rule_count > 0 && plan_is_candidate(plan, arm))
        add_rule_result(document, set, configuration);
}

/* A sweep has a verdict for each heap factor, so they are listed on one line. */
static void add_sweep_verdicts(Document *document, const ComparisonSet *set, size_t arm) {
    const ExperimentPlan *plan = &set->results->plan;
    g_autoptr(GString) verdicts = g_string_new(NULL);
    g_autoptr(GString) rule_results = g_string_new(NULL);
    FixedString previous_label = {};
    const Comparison *first_with_reason[VERDICT_LIMIT] = {};
    for (size_t heap = 0; heap < plan->heap_factor_count; heap++) {
        const Comparison *suite =
            comparison_set_find(set, EVERY_WORKLOAD, (Configuration){heap, arm});
        if (suite->reason && !first_with_reason[suite->verdict])
            first_with_reason[suite->verdict] = suite;
        double factor = plan->heap_factors[heap];
        FixedString label = verdict_text_format_label(set, suite);
        if (g_str_equal(label.text, previous_label.text))
            append_list_item(verdicts, ", ", "%gx", factor);
        else
            append_list_item(verdicts, "; ", "%s at %gx", label.text, factor);
        previous_label = label;
        append_list_item(rule_results, ", ", "%s at %gx",
                         rule_result_names[rule_evaluate(set, suite->key.arm, NULL)], factor);
    }
    document_add_text(document, ELEMENT_VERDICT, STYLE_PLAIN, "%s against %s: %s",
                      plan->arms[arm].name, plan->arms[0].name, verdicts->str);
    for (Verdict verdict = 0; verdict < VERDICT_LIMIT; verdict++)
        if (first_with_reason[verdict])
            add_reason(document, first_with_reason[verdict],
                       label_format_heap(plan, first_with_reason[verdict]->key.arm.heap).text);
    for (size_t heap = 0; heap < plan->heap_factor_count; heap++)
        add_warnings(document, set,
                     comparison_set_find(set, EVERY_WORKLOAD, (Configuration){heap, arm}),
                     label_format_heap(plan, heap).text);
    if (plan->rule_count > 0 && plan_is_candidate(plan, arm))
        add_item(document, "By the rule: %s.", rule_results->str);
}

void section_add_verdicts(Document *document, const ComparisonSet *set) {
    const ResultSet *results = set->results;
    if (results->plan.arm_count == 1)
        return;
    document_add_heading(document, "Verdict%s, with a margin of %g%%",
                         results->present_count < results->expected_count ? " on partial results"
                                                                          : "",
                         100 * results->plan.margin);
    for (size_t arm = 1; arm < results->plan.arm_count; arm++) {
        if (plan_get_heap_count(&results->plan) > 1)
            add_sweep_verdicts(document, set, arm);
        else
            add_arm_verdict(document, set, arm);
    }
}
