/* Evaluates the plan's decision rule for an arm. */
#pragma once

#include "analysis/comparison/comparison_set.h"

typedef enum { RULE_ACCEPT, RULE_UNDECIDED, RULE_REJECT, RULE_RESULT_LIMIT } RuleResult;

extern const char *const rule_result_names[RULE_RESULT_LIMIT];

/* Checks the syntax of each condition, which plan_load() does not. The functions below exit with a
 * usage error on a rule that fails this check. */
bool rule_validate(const ExperimentPlan *plan, char **error);

/* Unless `explanations` is NULL, a new string for each condition is appended to it. */
RuleResult rule_evaluate(const ComparisonSet *set, Configuration configuration,
                         GPtrArray *explanations);

/* Whether more seeds could decide an undecided condition: an `everywhere` condition on `workload`
 * or, for EVERY_WORKLOAD, a condition on the geomean. */
bool rule_has_open_condition(const ComparisonSet *set, Configuration configuration,
                             size_t workload);

/* How far the point estimates are from meeting the rule, as a sum of log ratios: 0 if they meet it,
 * and INFINITY if one is missing. This guides a search, and is no verdict. */
double rule_get_violation(const ResultSet *results, Configuration configuration);
