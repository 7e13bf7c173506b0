/* The plots of a result set. */
#pragma once

#include "analysis/comparison/comparison_set.h"
#include "analysis/comparison/overhead.h"
#include "analysis/render/plot_set.h"

typedef struct {
    PlotSet *plots;
    const ResultSet *results;
    const ComparisonSet *comparisons;
    const Overheads *overheads;
    const char *metric; /* for distributions, sweeps and curves; NULL for their defaults */
} PlotContext;

/* In the order of a report. */
typedef enum {
    PLOT_CURVES,
    PLOT_RATIOS,
    PLOT_PARETO,
    PLOT_SWEEPS,
    PLOT_DISTRIBUTIONS,
    PLOT_PHASES,
    PLOT_PAUSES,
    PLOT_BMU,
    PLOT_LIMIT,
} PlotKind;

/* Ends with NULL. */
extern const char *const plot_names[PLOT_LIMIT + 1];

/* Adds the figures of this kind to `context->plots`. It adds none if there is no data for them, or
 * if they need a line style for each arm and there are more than FIGURE_MAX_STYLES arms. */
void plot_add_figures(PlotKind kind, const PlotContext *context);
