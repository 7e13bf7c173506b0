/* Combines the metrics' verdicts. Tables show uncorrected 95% intervals, but a verdict uses
 * intervals that are corrected for its family: all verdicts on the suite, or all on workloads. */
#include "analysis/comparison/comparison_set.h"

#include "analysis/comparison/metric.h"

/* Forces the verdict to inconclusive and returns true, unless it is invalid or already forced. */
static bool mark_inconclusive(const ComparisonSet *set, Comparison *comparison,
                              const char *reason) {
    if (comparison->verdict == VERDICT_INVALID || comparison->is_forced)
        return false;
    comparison->verdict = VERDICT_INCONCLUSIVE;
    comparison->bound = BOUND_NONE;
    g_free(comparison->reason);
    comparison->reason = g_strdup(reason);
    comparison->is_forced = true;
    comparison->is_open = false;
    for (size_t m = 0; m < set->results->plan.metric_count; m++) {
        comparison->metrics[m].verdict = VERDICT_INCONCLUSIVE;
        g_clear_pointer(&comparison->metrics[m].reason, g_free);
    }
    return true;
}

/* The deciding ratio before it is widened for a missed mode. */
static Interval get_corrected_ratio(const MetricComparison *metric) {
    return metric->kind == EFFECT_RATIO ? metric->effect.corrected : metric->deciding_ratio;
}

/* Better or worse requires each peak's corrected interval to exclude the opposite. If the interval
 * that is widened for a missed mode does not, the verdict has a caveat and is still open. */
static void add_peak_caveat(const ComparisonSet *set, Comparison *comparison) {
    const ExperimentPlan *plan = &set->results->plan;
    for (size_t i = 0; i < set->deciding_metric_count && !comparison->is_open; i++) {
        size_t m = set->deciding_metrics[i];
        Interval ratio = comparison->metrics[m].deciding_ratio;
        comparison->is_open = comparison->verdict == VERDICT_BETTER
                                  ? ratio.high > 1 + plan->margin
                                  : ratio.low < 1 / (1 + plan->margin);
        if (comparison->is_open)
            comparison->reason = g_strdup_printf(
                "%s did not offset it, but a rare step would take %d seeds to rule out",
                metric_get_label(plan->metrics[m]), VERDICT_PEAK_SEEDS);
    }
}

/* For an inconclusive or invalid verdict, joins the reasons of the metrics with that verdict. */
static void join_metric_reasons(const ComparisonSet *set, Comparison *comparison) {
    GString *reason = g_string_new(NULL);
    for (size_t i = 0; i < set->deciding_metric_count; i++) {
        size_t m = set->deciding_metrics[i];
        const MetricComparison *metric = &comparison->metrics[m];
        if (metric->verdict != comparison->verdict)
            continue;
        g_string_append_printf(reason, "%s%s %s", reason->len ? "; " : "",
                               metric_get_label(set->results->plan.metrics[m]), metric->reason);
        comparison->is_open |= !isnan(metric->deciding_ratio.low);
    }
    comparison->reason = g_string_free(reason, reason->len == 0);
}

static void combine_metrics(const ComparisonSet *set, Comparison *comparison) {
    size_t count = set->deciding_metric_count;
    double margin = set->results->plan.margin;
    g_autofree MetricVerdict *corrected = g_new(MetricVerdict, count);
    g_autofree MetricVerdict *widened = g_new(MetricVerdict, count);
    for (size_t i = 0; i < count; i++) {
        const MetricComparison *metric = &comparison->metrics[set->deciding_metrics[i]];
        corrected[i] = (MetricVerdict){metric->verdict, get_corrected_ratio(metric)};
        widened[i] = (MetricVerdict){metric->verdict, metric->deciding_ratio};
    }
    Verdict verdict = comparison->verdict = verdict_combine_metrics(corrected, count, margin);
    if (verdict == VERDICT_BETTER || verdict == VERDICT_WORSE)
        add_peak_caveat(set, comparison);
    if (verdict == VERDICT_INCONCLUSIVE || verdict == VERDICT_INVALID)
        join_metric_reasons(set, comparison);
    if (verdict == VERDICT_INCONCLUSIVE)
        comparison->bound = verdict_get_bound(widened, count, margin);
}

static Comparison compare_pairs(const ComparisonSet *set, ComparisonKey key, Pairing pairing) {
    const ExperimentPlan *plan = &set->results->plan;
    Comparison comparison = {
        .key = key,
        .pairing = pairing,
        .metrics = g_new(MetricComparison, plan->metric_count),
        .verdict = VERDICT_INVALID,
        .reason = g_strdup(pairing.invalid_reason),
    };
    size_t family_size = comparison_set_get_verdict_family_size(set, key.workload);
    for (size_t m = 0; m < plan->metric_count; m++)
        comparison.metrics[m] =
            pairing.invalid_reason
                ? (MetricComparison){.deciding_ratio = INTERVAL_NONE, .verdict = VERDICT_INVALID}
                : metric_comparison_compute(set->results, key, pairing.seed_count, plan->metrics[m],
                                            family_size);
    if (pairing.invalid_reason)
        return comparison;
    combine_metrics(set, &comparison);

    size_t min_seed_count = effect_get_min_seeds((Estimand){.kind = ESTIMAND_PAIRED});
    FixedString reason = {};
    if (pairing.seed_count < pairing.planned_seed_count)
        reason = format_fixed_string("only %zu of %zu pairs have run", pairing.seed_count,
                                     pairing.planned_seed_count);
    else if (pairing.seed_count < min_seed_count)
        reason = format_fixed_string("a verdict needs at least %zu seeds", min_seed_count);
    else if (!pairing.has_collection)
        reason = (FixedString){"no run collected, so only barriers and allocation show"};
    if (*reason.text)
        mark_inconclusive(set, &comparison, reason.text);
    return comparison;
}

/* A configuration has a comparison for each scope. The last is the suite's, which is also the
 * workload's if there is only one. */
static Comparison *get_comparison(const ComparisonSet *set, size_t workload,
                                  Configuration configuration) {
    const ExperimentPlan *plan = &set->results->plan;
    size_t scope_count = plan_get_scope_count(plan);
    return set->comparisons + plan_get_configuration_number(plan, configuration) * scope_count +
           size_min(workload, scope_count - 1);
}

static size_t count_comparisons(const ExperimentPlan *plan) {
    return plan_get_configuration_count(plan) * plan_get_scope_count(plan);
}

static void compare_configuration(const ComparisonSet *set, Configuration configuration) {
    size_t workload_count = set->results->plan.workload_count;
    Comparison *comparisons = get_comparison(set, 0, configuration);
    g_autofree Pairing *pairings = g_new(Pairing, workload_count); /* comparisons own the items */
    ComparisonKey key = {.baseline = {configuration.heap, 0}, .arm = configuration};
    for (key.workload = 0; key.workload < workload_count; key.workload++) {
        pairings[key.workload] = pairing_check(set->results, key);
        comparisons[key.workload] = compare_pairs(set, key, pairings[key.workload]);
    }
    if (workload_count == 1)
        return;
    key.workload = EVERY_WORKLOAD;
    Comparison *suite = &comparisons[workload_count];
    *suite = compare_pairs(set, key, pairing_combine(set->results, key, pairings));
    size_t counts[VERDICT_LIMIT] = {};
    for (size_t w = 0; w < workload_count; w++)
        counts[comparisons[w].verdict]++;
    if (suite->verdict == VERDICT_EQUIVALENT && counts[VERDICT_BETTER] && counts[VERDICT_WORSE]) {
        suite->verdict = VERDICT_TRADE_OFF;
        suite->reason = g_strdup("gains on some workloads cancel losses on others");
    }
}

/* A control fails if an interval excludes 1 and its estimate is outside the margin. */
static bool has_control_failed(const ComparisonSet *set, const Comparison *control) {
    for (size_t i = 0; i < set->deciding_metric_count; i++) {
        Interval ratio = get_corrected_ratio(&control->metrics[set->deciding_metrics[i]]);
        if ((ratio.low > 1 || ratio.high < 1) &&
            fabs(log(ratio.value)) > log1p(set->results->plan.margin))
            return true;
    }
    return false;
}

/* A failed control indicates too few seeds, so the comparisons that it affects stay open. */
static void apply_control(const ComparisonSet *set, Configuration control) {
    const ExperimentPlan *plan = &set->results->plan;
    for (size_t scope = 0; scope < plan_get_scope_count(plan); scope++) {
        if (!has_control_failed(set, get_comparison(set, scope, control)))
            continue;
        for (size_t arm = 1; arm < plan->arm_count; arm++) {
            Comparison *comparison = get_comparison(set, scope, (Configuration){control.heap, arm});
            if (mark_inconclusive(set, comparison, "the A/A control differs from the baseline"))
                comparison->is_open = true;
        }
    }
}

ComparisonSet *comparison_set_create(const ResultSet *results) {
    const ExperimentPlan *plan = &results->plan;
    ComparisonSet *set = g_new(ComparisonSet, 1);
    *set = (ComparisonSet){
        .results = results,
        .deciding_metrics = g_new(size_t, plan->metric_count),
        .comparisons = g_new0(Comparison, count_comparisons(plan)),
    };
    /* Every metric that the user named decides. Among the defaults, instructions_gc does not, since
     * it is a part of instructions. */
    for (size_t m = 0; m < plan->metric_count; m++)
        if (!results->has_default_metrics || strcmp(plan->metrics[m], "instructions_gc") != 0)
            set->deciding_metrics[set->deciding_metric_count++] = m;
    for (size_t arm = 1; arm < plan->arm_count; arm++)
        set->candidate_count += plan_is_candidate(plan, arm) ? plan_get_heap_count(plan) : 0;
    for (size_t heap = 0; heap < plan_get_heap_count(plan); heap++) {
        for (size_t arm = 1; arm < plan->arm_count; arm++)
            compare_configuration(set, (Configuration){heap, arm});
        for (size_t arm = 1; arm < plan->arm_count; arm++)
            if (plan->arms[arm].seed_offset)
                apply_control(set, (Configuration){heap, arm});
    }
    return set;
}

void comparison_set_free(ComparisonSet *set) {
    const ExperimentPlan *plan = &set->results->plan;
    for (size_t i = 0; i < count_comparisons(plan); i++) {
        Comparison *comparison = &set->comparisons[i];
        for (size_t m = 0; comparison->metrics && m < plan->metric_count; m++)
            metric_comparison_clear(&comparison->metrics[m]);
        pairing_clear(&comparison->pairing);
        g_free(comparison->metrics);
        g_free(comparison->reason);
    }
    g_free(set->comparisons);
    g_free(set->deciding_metrics);
    g_free(set);
}

const Comparison *comparison_set_find(const ComparisonSet *set, size_t workload,
                                      Configuration configuration) {
    return get_comparison(set, workload, configuration);
}

size_t comparison_set_get_family_size(const ComparisonSet *set, size_t intervals_per_candidate) {
    return size_max(1, set->candidate_count) * intervals_per_candidate *
           size_max(1, set->results->plan.stage_count);
}

size_t comparison_set_get_verdict_family_size(const ComparisonSet *set, size_t workload) {
    const ExperimentPlan *plan = &set->results->plan;
    return comparison_set_get_family_size(
        set, plan->metric_count * (workload == EVERY_WORKLOAD ? 1 : plan->workload_count));
}

bool comparison_is_no_worse(const Comparison *comparison) {
    return comparison->verdict == VERDICT_BETTER || comparison->verdict == VERDICT_EQUIVALENT ||
           comparison->bound == BOUND_NO_WORSE;
}

bool comparison_set_has_failure(const ComparisonSet *set) {
    const ResultSet *results = set->results;
    FOR_EACH_RUN(results, run) {
        if (!result_set_is_outcome(results, run))
            return true;
    }
    for (size_t i = 0; i < count_comparisons(&results->plan); i++)
        if (set->comparisons[i].verdict == VERDICT_INVALID &&
            !set->comparisons[i].pairing.is_expected)
            return true;
    return results->unmatched->len > 0;
}
