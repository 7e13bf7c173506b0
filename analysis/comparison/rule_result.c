/* A condition holds if its whole corrected interval meets it, and fails if none of it does. */
#include "analysis/comparison/rule_result.h"

#include "analysis/comparison/metric.h"
#include "analysis/config/rule.h"
#include "analysis/support/error.h"

const char *const rule_result_names[RULE_RESULT_LIMIT] = {"accept", "undecided", "reject"};

/* One condition on one workload or on the suite. */
typedef struct {
    RuleResult result;
    double severity; /* among equal results, the highest is the closest to failing */
    char *explanation;
    bool is_open; /* undecided, and a later stage of the design could decide it */
} ConditionResult;

/* The value that is closest to failing an absolute condition, or NAN if a run failed or has none.
 * A run that did not pause has no pause that is too long. */
static double find_extreme_value(const ResultSet *results, Configuration configuration,
                                 const Condition *condition) {
    double extreme = condition->is_upper_limit ? 0 : INFINITY;
    for (size_t workload = 0; workload < results->plan.workload_count; workload++) {
        GridIndex index = {workload, configuration};
        FOR_EACH_SERIES_RUN(results, index, run) {
            double value = result_set_get_value(results, run, condition->metric);
            if (isnan(value) && strstr(condition->metric, "pause") &&
                result_set_get_value(results, run, "pauses") == 0)
                value = 0;
            if (isnan(value))
                return NAN;
            extreme = condition->is_upper_limit ? fmax(extreme, value) : fmin(extreme, value);
        }
    }
    return extreme;
}

static ConditionResult evaluate_absolute_condition(const ComparisonSet *set,
                                                   Configuration configuration,
                                                   const Condition *condition) {
    double extreme = find_extreme_value(set->results, configuration, condition);
    if (isnan(extreme))
        return (ConditionResult){RULE_UNDECIDED,
                                 .explanation = g_strdup("a run failed or has no value")};
    const Pairing *pairing = &comparison_set_find(set, EVERY_WORKLOAD, configuration)->pairing;
    bool is_met =
        condition->is_upper_limit ? extreme < condition->limit : extreme > condition->limit;
    bool is_complete = pairing->seed_count >= pairing->planned_seed_count;
    return (ConditionResult){
        !is_met       ? RULE_REJECT
        : is_complete ? RULE_ACCEPT
                      : RULE_UNDECIDED,
        .explanation = g_strdup_printf(
            "the %s on %zu seeds is %s", condition->is_upper_limit ? "maximum" : "minimum",
            pairing->seed_count, format_metric(condition->metric, extreme).text)};
}

static ConditionResult evaluate_condition(const ComparisonSet *set, Configuration configuration,
                                          const Condition *condition, size_t workload) {
    if (condition->is_absolute)
        return evaluate_absolute_condition(set, configuration, condition);
    const ExperimentPlan *plan = &set->results->plan;
    size_t family_size = comparison_set_get_family_size(
        set, plan->rule_count * (condition->is_per_workload ? plan->workload_count : 1));
    ComparisonKey key = {workload, {configuration.heap, 0}, configuration};
    g_auto(RatioEstimate) estimate = ratio_estimate_compute(set->results, key, condition->metric,
                                                            condition->estimand, family_size);
    Interval ratio = estimate.effect.corrected;
    if (!estimate.invalid_reason && metric_is_peak(condition->metric))
        ratio = verdict_widen_for_missed_mode(ratio, estimate.seed_count, estimate.workload_count,
                                              estimate.matching_workload_count);
    GString *text =
        g_string_new(estimate.invalid_reason ? "no ratio" : format_change_interval(ratio).text);
    if (workload != EVERY_WORKLOAD)
        g_string_append_printf(text, " on %s", plan->workloads[workload]);
    else if (estimate.workload_count && estimate.workload_count < plan->workload_count)
        g_string_append_printf(text, " over %zu workloads", estimate.workload_count);

    ConditionResult result = {.result = RULE_UNDECIDED,
                              .severity = condition->is_upper_limit ? ratio.high : -ratio.low};
    const Comparison *suite = comparison_set_find(set, EVERY_WORKLOAD, configuration);
    size_t min_seed_count = effect_get_min_seeds(condition->estimand);
    if (estimate.invalid_reason) {
        g_string_append_printf(text, ": %s", estimate.invalid_reason);
        result.severity = INFINITY;
    } else if (suite->is_forced) {
        g_string_append_printf(text, "; %s", suite->reason);
    } else if (estimate.has_omitted_change) {
        g_string_append(text, "; it " OMITTED_CHANGE_REASON);
    } else if (estimate.seed_count < estimate.planned_seed_count) {
        g_string_append_printf(text, "; only %zu of %zu pairs have run", estimate.seed_count,
                               estimate.planned_seed_count);
    } else if (estimate.seed_count < min_seed_count) {
        g_string_append_printf(text, "; this statistic needs %zu seeds", min_seed_count);
        result.is_open = min_seed_count <= plan->seed_count;
    } else if (ratio.high < condition->limit || ratio.low > condition->limit) {
        bool is_below = ratio.high < condition->limit;
        result.result = is_below == condition->is_upper_limit ? RULE_ACCEPT : RULE_REJECT;
    } else {
        result.is_open = true;
    }
    result.explanation = g_string_free(text, false);
    return result;
}

bool rule_validate(const ExperimentPlan *plan, char **error) {
    for (size_t i = 0; i < plan->rule_count; i++)
        if (!condition_parse(&(Condition){}, plan->rule[i], error))
            return false;
    return true;
}

static Condition parse_condition(const char *text) {
    Condition condition;
    char *error;
    if (!condition_parse(&condition, text, &error))
        exit_with_error(EXIT_USAGE, PLAN_FILE ": %s", error);
    return condition;
}

static double estimate_condition(const ResultSet *results, Configuration configuration,
                                 const Condition *condition, size_t workload) {
    if (condition->is_absolute)
        return find_extreme_value(results, configuration, condition);
    ComparisonKey key = {workload, {configuration.heap, 0}, configuration};
    g_auto(RatioEstimate) estimate =
        ratio_estimate_compute(results, key, condition->metric, condition->estimand, 1);
    return estimate.invalid_reason ? NAN : estimate.effect.interval.value;
}

double rule_get_violation(const ResultSet *results, Configuration configuration) {
    double violation = 0;
    for (size_t i = 0; i < results->plan.rule_count; i++) {
        Condition condition = parse_condition(results->plan.rule[i]);
        for (size_t w = 0; w < (condition.is_per_workload ? results->plan.workload_count : 1);
             w++) {
            double excess = log(estimate_condition(results, configuration, &condition,
                                                   condition.is_per_workload ? w : EVERY_WORKLOAD) /
                                condition.limit);
            violation +=
                isnan(excess) ? INFINITY : fmax(0, condition.is_upper_limit ? excess : -excess);
        }
    }
    return violation;
}

bool rule_has_open_condition(const ComparisonSet *set, Configuration configuration,
                             size_t workload) {
    const ExperimentPlan *plan = &set->results->plan;
    for (size_t i = 0; i < plan->rule_count; i++) {
        Condition condition = parse_condition(plan->rule[i]);
        if (condition.is_per_workload != (workload != EVERY_WORKLOAD))
            continue;
        ConditionResult result = evaluate_condition(set, configuration, &condition, workload);
        g_free(result.explanation);
        if (result.is_open)
            return true;
    }
    return false;
}

RuleResult rule_evaluate(const ComparisonSet *set, Configuration configuration,
                         GPtrArray *explanations) {
    static const char *const predicates[] = {"holds", "is undecided", "fails"};
    const ExperimentPlan *plan = &set->results->plan;
    RuleResult rule_result = RULE_ACCEPT;
    for (size_t i = 0; i < plan->rule_count; i++) {
        Condition condition = parse_condition(plan->rule[i]);
        ConditionResult worst = evaluate_condition(set, configuration, &condition,
                                                   condition.is_per_workload ? 0 : EVERY_WORKLOAD);
        for (size_t w = 1; condition.is_per_workload && w < plan->workload_count; w++) {
            ConditionResult next = evaluate_condition(set, configuration, &condition, w);
            bool is_worse = next.result > worst.result ||
                            (next.result == worst.result && next.severity > worst.severity);
            g_free(is_worse ? worst.explanation : next.explanation);
            worst = is_worse ? next : worst;
        }
        rule_result = MAX(rule_result, worst.result);
        if (explanations)
            g_ptr_array_add(explanations,
                            g_strdup_printf("'%s' %s: %s", plan->rule[i], predicates[worst.result],
                                            worst.explanation));
        g_free(worst.explanation);
    }
    return rule_result;
}
