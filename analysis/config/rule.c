/* Parses a condition of a decision rule. */
#include "analysis/config/rule.h"

#include "analysis/support/error.h"
#include <glib.h>
#include <math.h>

static bool parse_estimand(const char *token, Estimand *estimand) {
    char *end = NULL;
    double percentile = token[0] == 'p' ? strtod(token + 1, &end) : 0;
    if (end && !*end && percentile > 0 && percentile < 100)
        *estimand = (Estimand){ESTIMAND_QUANTILE, percentile / 100};
    else if (g_str_equal(token, "median"))
        *estimand = (Estimand){ESTIMAND_QUANTILE, 0.5};
    else if (g_str_equal(token, "max"))
        *estimand = (Estimand){ESTIMAND_QUANTILE, 1};
    else if (g_str_equal(token, "mean"))
        *estimand = (Estimand){.kind = ESTIMAND_MEAN};
    else
        return false;
    return true;
}

/* Consumes an identifier, which may be empty, and the spaces around it. `token` is in lower case.
 */
static void read_token(const char **cursor, char token[CONDITION_MAX_TOKEN]) {
    *cursor += strspn(*cursor, " \t");
    size_t length = 0;
    while (length + 1 < CONDITION_MAX_TOKEN &&
           (g_ascii_isalnum(**cursor) || **cursor == '_' || **cursor == '.'))
        token[length++] = g_ascii_tolower(*(*cursor)++);
    token[length] = '\0';
    *cursor += strspn(*cursor, " \t");
}

/* The unit is required, so that a change without its percent sign is not taken for an amount. */
static bool read_amount(Condition *condition, const char *text) {
    static const char units[] = "kmg";
    char *end;
    double amount = strtod(text, &end);
    const char *unit = *end ? strchr(units, g_ascii_tolower(*end)) : NULL;
    if (!unit || end[1 + strspn(end + 1, " ")] || !(amount > 0) ||
        condition->estimand.kind != ESTIMAND_PAIRED)
        return false;
    double base = g_str_has_suffix(condition->metric, "_bytes") ? KIB : 1000;
    condition->limit = amount * pow(base, (double)(1 + unit - units));
    return condition->is_absolute = true;
}

static bool read_condition(Condition *condition, const char *cursor) {
    read_token(&cursor, condition->metric);
    if (parse_estimand(condition->metric, &condition->estimand))
        read_token(&cursor, condition->metric);
    if (!*condition->metric || (*cursor != '<' && *cursor != '>'))
        return false;
    condition->is_upper_limit = *cursor == '<';
    cursor += cursor[1] == '=' ? 2 : 1;
    if (read_amount(condition, cursor))
        return true;
    char *end;
    condition->limit = 1 + strtod(cursor, &end) / 100;
    bool has_number = end > cursor && isfinite(condition->limit) && condition->limit > 0;
    cursor = end + strspn(end, " ");
    if (!has_number || *cursor++ != '%')
        return false;
    char scope[CONDITION_MAX_TOKEN];
    read_token(&cursor, scope);
    condition->is_per_workload = g_str_equal(scope, "everywhere");
    return !*cursor && (condition->is_per_workload || !*scope);
}

bool condition_parse(Condition *condition, const char *text, char **error) {
    *condition = (Condition){};
    return read_condition(condition, text) ||
           set_error(error,
                     "cannot read the condition '%s'; write one like 'instructions < -2%%', "
                     "'p95 peak_pages_bytes < +5%% everywhere' or 'peak_pages_bytes < 64M'",
                     text);
}
