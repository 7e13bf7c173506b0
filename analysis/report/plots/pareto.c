/* Plots cost against peak, with the Pareto front. */
#include "analysis/report/plots/common.h"

/* In order of ascending peak, draws each point whose cost is below that of all previous points. */
static void draw_front(Figure *figure, const Interval *peaks, const Interval *costs, size_t count) {
    figure_add_series(figure, "the Pareto front", "peak, cost");
    for (double min_cost = INFINITY;;) {
        size_t next = count;
        for (size_t i = 0; i < count; i++)
            if (costs[i].value < min_cost && !isnan(peaks[i].value) &&
                (next == count || peaks[i].value < peaks[next].value ||
                 (peaks[i].value == peaks[next].value && costs[i].value < costs[next].value)))
                next = i;
        if (next == count)
            break;
        min_cost = costs[next].value;
        figure_add_point(figure, NULL, "%.8g\t%.8g", peaks[next].value, min_cost);
    }
    figure_plot_series(figure, "using 1:2 with steps lc rgb '#CCCCCC' lw 5 title 'Pareto front'");
    figure_plot_series(figure, "using 1:2 with points lc rgb '#CCCCCC' pt 7 ps 1.7");
}

void plot_pareto(const PlotContext *context) {
    const ResultSet *results = context->results;
    const ExperimentPlan *plan = &results->plan;
    const char *cost_metric = result_set_get_cost_metric(results);
    const char *peak_metric = result_set_get_peak_metric(results, DEFAULT_PEAK_METRIC);
    size_t count = plan_get_configuration_count(plan);
    if (!cost_metric || count == 1)
        return;
    g_autofree Interval *peaks = plot_compute_relative_ratios(results, peak_metric);
    g_autofree Interval *costs = plot_compute_relative_ratios(results, cost_metric);
    Extent x = plot_get_extent(peaks, count), y = plot_get_extent(costs, count);
    if (x.low > x.high || y.low > y.high)
        return;
    g_autofree char *x_label = plot_format_relative_label(plan, peak_metric);
    g_autofree char *y_label = plot_format_relative_label(plan, cost_metric);
    g_autofree char *suite = label_format_suite(plan);
    g_autofree char *reference = label_format_configuration(plan, plot_get_reference(plan));
    g_auto(GStrv) arm_names = label_list_arms(plan);
    Panel panel = plot_make_panel(plan, PLOT_LEFT, PLOT_TOP, y_label);
    Figure *figure = figure_open(context->plots, "pareto");
    plot_begin_figure(figure, panel, arm_names, "Cost against peak, %s", suite);
    figure_set_caption(figure,
                       "Cost against peak, relative to %s, with 95%% intervals. No configuration "
                       "dominates one on the Pareto front. Those that failed are omitted.",
                       reference);
    figure_set_panel(figure, panel);
    figure_set_axis(figure, 'x', x, panel.width, true);
    figure_set_axis(figure, 'y', y, panel.height, true);
    figure_set_axis_labels(figure, x_label, y_label);
    figure_add_key(figure, panel, arm_names,
                   plan_get_heap_count(plan) > 1 ? "linespoints" : "points");
    draw_front(figure, peaks, costs, count);
    for (size_t arm = 0; arm < plan->arm_count; arm++) {
        figure_add_series(figure, arm_names[arm],
                          "peak, cost, peak's low and high, cost's low and high");
        for (size_t i = arm; i < count; i += plan->arm_count) {
            g_autofree char *replay = plot_format_replay(
                results, (GridIndex){EVERY_WORKLOAD, plan_get_configuration(plan, i)});
            figure_add_point(figure, replay, "%.8g\t%.8g\t%.8g\t%.8g\t%.8g\t%.8g", peaks[i].value,
                             costs[i].value, peaks[i].low, peaks[i].high, costs[i].low,
                             costs[i].high);
        }
        int style = figure_get_style(arm);
        figure_plot_series(figure, "using 1:2:3:4:5:6 with xyerrorbars ls %d dt solid lw 0.8 pt -1",
                           style);
        figure_plot_series(figure, "using 1:2 with linespoints ls %d", style);
    }
    figure_close(figure);
}
