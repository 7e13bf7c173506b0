/* The labels and remarks that a report's tables, sentences and comparisons.csv share. */
#pragma once

#include "analysis/comparison/comparison_set.h"
#include "analysis/support/text.h"

/* An arm's verdict or, instead of "inconclusive", its bound: "no worse", "at most +0.60%". */
FixedString verdict_text_format_label(const ComparisonSet *set, const Comparison *comparison);

/* The verdict or bound of the plan's metric with index `metric`. */
FixedString verdict_text_format_metric_label(const ComparisonSet *set, const Comparison *comparison,
                                             size_t metric);

/* That metric's change, with the interval that decided its verdict: "+1.23% [+0.91%, +1.54%]". */
FixedString verdict_text_format_deciding_interval(const ComparisonSet *set,
                                                  const Comparison *comparison, size_t metric);

/* If the host allocator and not the collector accounts for the verdict on a peak, a new remark that
 * gives the change in peak_bytes. Otherwise NULL. */
char *verdict_text_describe_holes(const ComparisonSet *set, const Comparison *comparison);

/* If estimated_cost is not a metric and disagrees with instructions, a new remark that gives its
 * verdict. Otherwise NULL. */
char *verdict_text_describe_faults(const ComparisonSet *set, const Comparison *comparison);

/* A new remark if the arms' outputs differ in a valid comparison. Otherwise NULL. */
char *verdict_text_describe_outputs(const Comparison *comparison);

/* A new string, possibly empty: the comparison's reason if `includes_reason`, then those remarks.
 */
GString *verdict_text_join_remarks(const ComparisonSet *set, const Comparison *comparison,
                                   bool includes_reason);

/* Appends `separator` to `list` unless that is empty, and then the formatted item. */
void append_list_item(GString *list, const char *separator, const char *format, ...)
    PRINTF_LIKE(3, 4);
