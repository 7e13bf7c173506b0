/* Layout, labels and data that the plots share. */
#pragma once

#include "analysis/comparison/metric.h"
#include "analysis/render/figure.h"
#include "analysis/report/labels.h"
#include "analysis/report/plots/plots.h"

typedef void PlotFunction(const PlotContext *context);

PlotFunction plot_curves, plot_pauses, plot_ratios, plot_pareto, plot_sweeps, plot_distributions,
    plot_phases, plot_bmu;

enum { PLOT_TOP = 40, PLOT_BOTTOM = 64, PLOT_LEFT = 84, PLOT_WIDTH = 480 };

/* A panel that is tall enough for a key of the arms and for `y_label`. */
Panel plot_make_panel(const ExperimentPlan *plan, int left, int top, const char *y_label);

/* figure_begin() for a figure that ends with `panel`, its x axis and a key of `arm_names`. */
void plot_begin_figure(Figure *figure, Panel panel, char *const *arm_names,
                       const char *title_format, ...) PRINTF_LIKE(4, 5);

/* A new string such as "peak memory, MiB". */
char *plot_format_axis_label(const char *metric, Unit unit);

/* Gives zero width to an interval that has no bounds because it is from a single seed. */
Interval plot_complete_interval(Interval interval);

Extent plot_get_extent(const Interval *intervals, size_t count);

/* For a point that summarises the runs at `index`, a new string with the first run's `replay` and a
 * reference to the others. NULL if the row is missing or has no such field. */
char *plot_format_replay(const ResultSet *results, GridIndex index);

/* The baseline at the largest heap size, where it is least likely to run out of memory. */
Configuration plot_get_reference(const ExperimentPlan *plan);

/* A new array of each configuration's geomean ratio to the reference. A ratio is INTERVAL_NONE
 * unless it covers every workload. */
Interval *plot_compute_relative_ratios(const ResultSet *results, const char *metric);

/* A new axis label for those ratios. */
char *plot_format_relative_label(const ExperimentPlan *plan, const char *metric);

/* A new array of each configuration's mean on `workload`, in the `*unit` that it chooses. */
Interval *plot_compute_means(const ResultSet *results, size_t workload, const char *metric,
                             Unit *unit);

/* Adds a point for the runs at `index` to the last series, as x, value, low and high. */
void plot_add_interval(Figure *figure, const ResultSet *results, GridIndex index, double x,
                       Interval value);

#define PAUSE_FIELD "longest_pause_instructions"

/* The index of the largest heap size at which every arm always collects. If there is none, prefers
 * the size at which most arms do, and then the one at which most arms ever do. */
size_t plot_select_pause_heap(const ResultSet *results, size_t workload);
