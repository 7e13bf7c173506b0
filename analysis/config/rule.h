/* The conditions of a decision rule, stated before the runs:
 *
 *     instructions < -2%                        the geomean over the workloads falls by over 2%
 *     p95 peak_pages_bytes < +5% everywhere     on each workload, the p95 rises by under 5%
 *     longest_pause_instructions < 2M           in every run, it is under 2,000,000
 *
 * That is: [mean|median|pNN|max] FIELD <|> CHANGE% [everywhere], or FIELD <|> AMOUNT{K|M|G}. */
#pragma once

#include "analysis/stats/effect.h"

enum { CONDITION_MAX_TOKEN = 64 };

typedef struct {
    char metric[CONDITION_MAX_TOKEN];
    Estimand estimand;
    double limit;         /* a ratio, so -2% is 0.98; or an amount */
    bool is_absolute;     /* `limit` is an amount, and applies to every run */
    bool is_upper_limit;  /* the ratio must be below `limit`, and not above it */
    bool is_per_workload; /* `everywhere` */
} Condition;

/* The caller checks that the field `metric` exists. */
bool condition_parse(Condition *condition, const char *text, char **error);
