/* Labels, units and number formats for the row fields that are used as metrics. */
#pragma once

#include "analysis/stats/sample.h"
#include "analysis/support/text.h"

/* Arenas and the modelled allocators grow in pages of this size, so peaks are multiples of it. */
static constexpr double METRIC_PEAK_QUANTUM = 64 * KIB;

/* A short name for a column or a sentence: a constant string, or `metric` itself. */
const char *metric_get_label(const char *metric);

typedef struct {
    const char *name; /* may be empty */
    double size;
} Unit;

/* The largest of the metric's units that does not exceed `max_value`. */
Unit metric_choose_unit(const char *metric, double max_value);

/* Four significant digits, or "-" for NAN: "12.35", and with a unit "12.35 MiB". */
FixedString format_number(double value);
FixedString format_metric(const char *metric, double value);

/* "1.012 [1.010, 1.014]" */
FixedString format_ratio(Interval ratio);

/* A ratio as a relative change: "+1.23%", and with its interval "+1.23% [+1.01%, +1.44%]". */
FixedString format_change(double ratio);
FixedString format_change_interval(Interval ratio);
