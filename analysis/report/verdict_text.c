/* Formats verdicts, bounds and the remarks that qualify them. */
#include "analysis/report/verdict_text.h"

#include "analysis/comparison/metric.h"

static const char *const bound_labels[] = {
    [BOUND_NONE] = "inconclusive",
    [BOUND_PARTIAL] = "inconclusive",
    [BOUND_NO_WORSE] = "no worse",
    [BOUND_NO_BETTER] = "no better",
    [BOUND_BETTER_OR_TRADE_OFF] = "better or trade-off",
    [BOUND_WORSE_OR_TRADE_OFF] = "worse or trade-off",
};

FixedString verdict_text_format_label(const ComparisonSet *set, const Comparison *comparison) {
    if (comparison->verdict != VERDICT_INCONCLUSIVE)
        return format_fixed_string("%s", verdict_names[comparison->verdict]);
    double max_ratio = 0;
    for (size_t i = 0; i < set->deciding_metric_count; i++) {
        double high = comparison->metrics[set->deciding_metrics[i]].deciding_ratio.high;
        max_ratio = fmax(max_ratio, isnan(high) ? INFINITY : high);
    }
    if (comparison->bound != BOUND_PARTIAL || isinf(max_ratio))
        return format_fixed_string("%s", bound_labels[comparison->bound]);
    return format_fixed_string("at most %s", format_change(max_ratio).text);
}

FixedString verdict_text_format_metric_label(const ComparisonSet *set, const Comparison *comparison,
                                             size_t metric) {
    const MetricComparison *result = &comparison->metrics[metric];
    Interval ratio = result->deciding_ratio;
    if (result->verdict == VERDICT_EQUIVALENT && result->is_identical)
        return (FixedString){"equivalent, identical on every seed"};
    if (result->verdict != VERDICT_INCONCLUSIVE || comparison->is_forced || !isfinite(ratio.high))
        return format_fixed_string("%s", verdict_names[result->verdict]);
    VerdictBound bound =
        verdict_get_bound(&(MetricVerdict){result->verdict, ratio}, 1, set->results->plan.margin);
    if (bound == BOUND_NONE)
        return format_fixed_string("at most %s", format_change(ratio.high).text);
    return format_fixed_string("%s, at most %s", bound_labels[bound],
                               format_change(ratio.high).text);
}

static FixedString format_difference(const char *metric, double difference) {
    return format_fixed_string("%s%s", difference >= 0 ? "+" : "",
                               format_metric(metric, difference).text);
}

FixedString verdict_text_format_deciding_interval(const ComparisonSet *set,
                                                  const Comparison *comparison, size_t metric) {
    const MetricComparison *result = &comparison->metrics[metric];
    const char *name = set->results->plan.metrics[metric];
    Interval interval = metric_comparison_get_deciding_interval(result);
    if (isnan(interval.value))
        return result->kind == EFFECT_RATIO ? format_change(result->effect.interval.value)
                                            : (FixedString){"-"};
    if (result->kind != EFFECT_DIFFERENCE)
        return format_change_interval(interval);
    return format_fixed_string("%s [%s, %s]", format_difference(name, interval.value).text,
                               format_difference(name, interval.low).text,
                               format_difference(name, interval.high).text);
}

static bool is_change(Verdict verdict) {
    return verdict == VERDICT_BETTER || verdict == VERDICT_WORSE;
}

/* Two measures of one change disagree if either has a verdict of better or worse, and their log
 * ratios differ by more than the margin and by more than half of the larger one. */
static bool has_disagreement(const MetricComparison *a, const MetricComparison *b, double margin) {
    if (a->kind != EFFECT_RATIO || b->kind != EFFECT_RATIO ||
        (!is_change(a->verdict) && !is_change(b->verdict)))
        return false;
    double a_log = log(a->effect.interval.value), b_log = log(b->effect.interval.value);
    return fabs(a_log - b_log) > fmax(log1p(margin), fmax(fabs(a_log), fabs(b_log)) / 2);
}

/* Compares a field that need not be among the plan's metrics. */
static MetricComparison compare_field(const ComparisonSet *set, const Comparison *comparison,
                                      const char *field) {
    return metric_comparison_compute(
        set->results, comparison->key, comparison->pairing.seed_count, field,
        comparison_set_get_verdict_family_size(set, comparison->key.workload));
}

static bool is_modelled_peak(const char *metric) {
    static const char *const other_peaks[] = {"peak_bytes", "peak_startup_bytes", "peak_rss_bytes",
                                              NULL};
    return metric_is_peak(metric) && !g_strv_contains(other_peaks, metric);
}

char *verdict_text_describe_holes(const ComparisonSet *set, const Comparison *comparison) {
    const ExperimentPlan *plan = &set->results->plan;
    if (comparison->verdict == VERDICT_INVALID || comparison->is_forced)
        return NULL;
    for (size_t m = 0; m < plan->metric_count; m++) {
        if (!is_modelled_peak(plan->metrics[m]))
            continue;
        g_auto(MetricComparison) requested = compare_field(set, comparison, "peak_bytes");
        if (has_disagreement(&comparison->metrics[m], &requested, plan->margin))
            return g_strdup_printf("the host allocator's holes make the difference in %s: without "
                                   "them, peak_bytes is %s",
                                   metric_get_label(plan->metrics[m]),
                                   format_change_interval(requested.deciding_ratio).text);
    }
    return NULL;
}

char *verdict_text_describe_faults(const ComparisonSet *set, const Comparison *comparison) {
    const ExperimentPlan *plan = &set->results->plan;
    const MetricComparison *instructions = NULL;
    for (size_t m = 0; m < plan->metric_count; m++) {
        if (g_str_equal(plan->metrics[m], "estimated_cost"))
            return NULL;
        if (g_str_equal(plan->metrics[m], "instructions"))
            instructions = &comparison->metrics[m];
    }
    if (!instructions || comparison->verdict == VERDICT_INVALID || comparison->is_forced)
        return NULL;
    g_auto(MetricComparison) cost = compare_field(set, comparison, "estimated_cost");
    if (!has_disagreement(instructions, &cost, plan->margin))
        return NULL;
    return g_strdup_printf("with page faults, the estimated cost is %s: %s",
                           verdict_names[cost.verdict],
                           format_change_interval(cost.deciding_ratio).text);
}

char *verdict_text_describe_outputs(const Comparison *comparison) {
    size_t count = comparison->pairing.differing_output_count;
    if (count == 0 || comparison->pairing.invalid_reason)
        return NULL;
    return g_strdup_printf("the outputs differ in %zu pair%s of runs that observed collection, so "
                           "the arms may have done different work",
                           count, get_plural_suffix(count));
}

GString *verdict_text_join_remarks(const ComparisonSet *set, const Comparison *comparison,
                                   bool includes_reason) {
    GString *remarks = g_string_new(includes_reason ? comparison->reason : NULL);
    g_autofree char *holes = verdict_text_describe_holes(set, comparison);
    g_autofree char *outputs = verdict_text_describe_outputs(comparison);
    g_autofree char *faults = verdict_text_describe_faults(set, comparison);
    if (faults)
        append_list_item(remarks, "; ", "%s", faults);
    if (holes)
        append_list_item(remarks, "; ", "%s", holes);
    if (outputs)
        append_list_item(remarks, "; ", "%s", outputs);
    return remarks;
}

void append_list_item(GString *list, const char *separator, const char *format, ...) {
    g_autofree char *item = FORMAT_VARIADIC(format);
    g_string_append_printf(list, "%s%s", list->len > 0 ? separator : "", item);
}
