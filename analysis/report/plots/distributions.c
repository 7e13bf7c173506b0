/* Plots each run's value as a point, above the empirical distribution function. Nothing is
 * smoothed, since peaks are discrete. */
#include "analysis/report/plots/common.h"

#include <inttypes.h>

enum { STRIP_HEIGHT = 24, PANEL_GAP = 14, MARKERS_PER_CURVE = 4 };

static void draw_strip(Figure *figure, const ResultSet *results, GridIndex index,
                       const char *metric, Unit unit) {
    size_t arm = index.configuration.arm;
    const Row **runs = result_set_get_runs(results, index);
    figure_add_series(figure, results->plan.arms[arm].name, "value, row, seed");
    for (size_t i = 0; i < results->plan.seed_count; i++) {
        double value = result_set_get_value(results, runs[i], metric);
        /* Steps of the golden ratio spread equal values evenly over the strip. */
        double jitter = 0.56 * (fmod(0.5 + (double)i * 0.6180339887, 1) - 0.5);
        if (!isnan(value))
            figure_add_point(figure, row_get_text(runs[i], "replay"), "%.10g\t%.3f\t%" PRIu64,
                             value / unit.size, (double)arm + jitter,
                             row_get_integer(runs[i], "seed"));
    }
    figure_plot_series(figure, "using 1:2 with points ls %d lw 0.8 ps 0.7", figure_get_style(arm));
}

static void draw_curve(Figure *figure, const ExperimentPlan *plan, size_t arm, const GArray *sample,
                       Unit unit) {
    const double *values = (const double *)sample->data;
    if (!sample->len)
        return;
    figure_add_series(figure, plan->arms[arm].name, "value, fraction of runs at or below it");
    figure_add_point(figure, NULL, "%.10g\t0", values[0] / unit.size);
    for (size_t i = 0; i < sample->len; i++)
        if (i + 1 == sample->len || values[i + 1] != values[i])
            figure_add_point(figure, NULL, "%.10g\t%.6g", values[i] / unit.size,
                             (double)(i + 1) / sample->len);
    figure_plot_series(figure, "using 1:2 with steps ls %d", figure_get_style(arm));

    /* Each arm's markers are at different heights, so that coincident curves stay visible. */
    figure_add_series(figure, plan->arms[arm].name, "markers that identify the curve");
    for (int i = 0; i < MARKERS_PER_CURVE; i++) {
        double fraction = (i + ((double)arm + 0.5) / (double)plan->arm_count) / MARKERS_PER_CURVE;
        figure_add_point(figure, NULL, "%.10g\t%.4f",
                         values[(size_t)(fraction * sample->len)] / unit.size, fraction);
    }
    figure_plot_series(figure, "using 1:2 with points ls %d", figure_get_style(arm));
}

static void draw_distribution(const PlotContext *context, size_t workload, size_t heap) {
    const ResultSet *results = context->results;
    const ExperimentPlan *plan = &results->plan;
    const char *metric = context->metric ? context->metric
                                         : result_set_get_peak_metric(results, DEFAULT_PEAK_METRIC);
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Extent extent = EXTENT_EMPTY;
    for (size_t arm = 0; arm < plan->arm_count; arm++) {
        GArray *sample = result_set_get_sample(results, (GridIndex){workload, {heap, arm}}, metric);
        for (size_t i = 0; i < sample->len; i++)
            extent_include_value(&extent, g_array_index(sample, double, i));
        g_ptr_array_add(samples, sample);
    }
    if (extent.low > extent.high)
        return;
    Unit unit = metric_choose_unit(metric, extent.high);
    extent = (Extent){extent.low / unit.size, extent.high / unit.size};

    g_auto(GStrv) arm_names = label_list_arms(plan);
    g_auto(GStrv) row_labels = label_list_samples(results, workload, heap);
    g_autofree char *scope = label_format_workload(plan, workload, heap);
    g_autofree char *x_label = plot_format_axis_label(metric, unit);
    const char *y_label = "fraction of runs at or below";
    Panel strips = {MAX(PLOT_LEFT, figure_get_max_text_width(row_labels) + 20), PLOT_TOP,
                    PLOT_WIDTH, STRIP_HEIGHT * (int)plan->arm_count + 4};
    Panel curves =
        plot_make_panel(plan, strips.left, PLOT_TOP + strips.height + PANEL_GAP, y_label);
    Figure *figure = figure_open(context->plots, "%s-%s", context->metric ? metric : "peak", scope);
    plot_begin_figure(figure, curves, arm_names, "%s: %s of each run", scope,
                      metric_get_label(metric));
    figure_set_caption(figure, "%s: every run's %s, and their distribution function.", scope,
                       metric);

    figure_set_panel(figure, curves);
    figure_set_axis(figure, 'x', extent, PLOT_WIDTH, true);
    figure_add_command(figure, "set yrange [0:1.02]; set ytics 0.25; set format y '%%g'");
    figure_set_axis_labels(figure, x_label, y_label);
    figure_add_key(figure, curves, arm_names, "linespoints");
    for (size_t arm = 0; arm < plan->arm_count; arm++)
        draw_curve(figure, plan, arm, samples->pdata[arm], unit);

    /* gnuplot rereads the data file from its start for each clause, so the long lines come last. */
    figure_set_panel(figure, strips);
    figure_set_axis(figure, 'x', extent, PLOT_WIDTH, true);
    figure_add_command(figure, "set format x ''; unset xlabel; unset ylabel");
    figure_set_rows(figure, row_labels, plan->arm_count);
    for (size_t arm = 0; arm < plan->arm_count; arm++)
        draw_strip(figure, results, (GridIndex){workload, {heap, arm}}, metric, unit);
    figure_close(figure);
}

/* In a sweep the budget determines the peak, so only an explicit metric is plotted. */
void plot_distributions(const PlotContext *context) {
    size_t heap_count = plan_get_heap_count(&context->results->plan);
    if (heap_count > 1 && !context->metric)
        return;
    for (size_t workload = 0; workload < context->results->plan.workload_count; workload++)
        for (size_t heap = 0; heap < heap_count; heap++)
            draw_distribution(context, workload, heap);
}
