/* Forest plots, with a row for each comparison and a panel for each metric. One plot has every
 * arm's geomean, and each arm has a plot of its workloads; a single plot would be unreadable. */
#include "analysis/report/plots/common.h"

enum { PANEL_WIDTH = 220, PANEL_GAP = 30, ANNOTATION_WIDTH = 100, HEADER_HEIGHT = 20 };

typedef struct {
    const Comparison **comparisons;
    GStrv labels;
    size_t row_count;
} ForestPlot;

static ForestPlot create_forest_plot(size_t row_count) {
    return (ForestPlot){g_new(const Comparison *, row_count), g_new0(char *, row_count + 1),
                        row_count};
}

static void clear_forest_plot(ForestPlot *forest) {
    g_free(forest->comparisons);
    g_strfreev(forest->labels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ForestPlot, clear_forest_plot)

/* Whether the row is a geomean that omits workloads. Such a row is annotated with its count. */
static bool is_partial_geomean(const ExperimentPlan *plan, const Comparison *comparison,
                               size_t metric) {
    return comparison->key.workload == EVERY_WORKLOAD &&
           comparison->metrics[metric].kind == EFFECT_RATIO &&
           comparison->metrics[metric].workload_count < plan->workload_count;
}

/* From the left edge of the metric's panel to that of the next. */
static int get_panel_stride(const ExperimentPlan *plan, ForestPlot forest, size_t metric) {
    for (size_t row = 0; row < forest.row_count; row++)
        if (is_partial_geomean(plan, forest.comparisons[row], metric))
            return PANEL_WIDTH + ANNOTATION_WIDTH + PANEL_GAP;
    return PANEL_WIDTH + PANEL_GAP;
}

static void draw_panel(Figure *figure, const ResultSet *results, ForestPlot forest, size_t metric) {
    const ExperimentPlan *plan = &results->plan;
    Extent margin = {1 / (1 + plan->margin), 1 + plan->margin}, extent = margin;
    figure_add_series(figure, plan->metrics[metric], "ratio, row, low, high, 1 for a geomean");
    for (size_t row = 0; row < forest.row_count; row++) {
        const Comparison *comparison = forest.comparisons[row];
        const MetricComparison *result = &comparison->metrics[metric];
        if (result->kind != EFFECT_RATIO) {
            figure_add_label(figure, comparison->pairing.invalid_reason ? "invalid" : "no ratio",
                             "graph 0.03, first %zu left front tc rgb '#666666'", row);
            continue;
        }
        if (is_partial_geomean(plan, comparison, metric))
            figure_add_label(figure,
                             format_fixed_string("(geomean of %zu)", result->workload_count).text,
                             "graph 1, first %zu left offset 0.5,0 tc rgb '#666666'", row);
        Interval ratio = plot_complete_interval(result->effect.interval);
        extent_include_value(&extent, ratio.low);
        extent_include_value(&extent, ratio.high);
        GridIndex index = {comparison->key.workload, comparison->key.arm};
        g_autofree char *replay = plot_format_replay(results, index);
        figure_add_point(figure, replay, "%.8g\t%zu\t%.8g\t%.8g\t%d", ratio.value, row, ratio.low,
                         ratio.high, index.workload == EVERY_WORKLOAD);
    }
    figure_set_axis(figure, 'x', extent, PANEL_WIDTH, true);
    figure_set_rows(figure, metric ? NULL : forest.labels, forest.row_count);
    figure_add_label(figure, metric_get_label(plan->metrics[metric]),
                     "graph 0.5, graph 1 center offset 0,0.7");
    figure_add_command(figure,
                       "set object 1 rectangle from %g, graph 0 to %g, graph 1 back "
                       "fc rgb '#909090' fs transparent solid 0.22 noborder\n"
                       "set arrow from 1, graph 0 to 1, graph 1 nohead lc rgb '#555555'",
                       margin.low, margin.high);
    figure_plot_series(figure, "using 1:2:3:4 with xerrorbars ls 1 pt -1");
    figure_plot_series(figure, "using 1:($5 == 1 ? NaN : $2) with points ls 1 pt 7 ps 0.6");
    figure_plot_series(figure, "using 1:($5 == 1 ? $2 : NaN) with points ls 1 pt 13 ps 1");
}

/* Closes `figure`. */
static void draw_forest_plot(Figure *figure, const ResultSet *results, ForestPlot forest,
                             const char *title) {
    const ExperimentPlan *plan = &results->plan;
    Panel panel = {figure_get_max_text_width(forest.labels) + 24, PLOT_TOP + HEADER_HEIGHT,
                   PANEL_WIDTH, FIGURE_LINE_HEIGHT * (int)forest.row_count + 6};
    int width = panel.left;
    for (size_t metric = 0; metric < plan->metric_count; metric++)
        width += get_panel_stride(plan, forest, metric);
    figure_begin(figure, width, panel.top + panel.height + PLOT_BOTTOM, "%s", title);
    figure_set_caption(figure,
                       "%s: paired ratios with 95%% intervals. Lower is better, and the grey band "
                       "is the margin of %g%%.",
                       title, 100 * plan->margin);
    /* The panels share one axis label, since an arm's name can be wider than a panel. */
    g_autofree char *axis_label =
        g_strdup_printf("ratio to %s%s", plan->arms[0].name,
                        plan->heap_factor_count ? " at the same heap size" : "");
    figure_add_label(figure, axis_label, "screen %.4f, screen %.4f center",
                     (panel.left + figure->width - PANEL_GAP) / 2.0 / figure->width,
                     (double)FIGURE_LINE_HEIGHT / figure->height);
    for (size_t metric = 0; metric < plan->metric_count; metric++) {
        figure_set_panel(figure, panel);
        draw_panel(figure, results, forest, metric);
        panel.left += get_panel_stride(plan, forest, metric);
    }
    figure_close(figure);
}

static void draw_geomeans(const PlotContext *context) {
    const ExperimentPlan *plan = &context->results->plan;
    size_t heap_count = plan_get_heap_count(plan);
    g_auto(ForestPlot) forest = create_forest_plot((plan->arm_count - 1) * heap_count);
    for (size_t row = 0; row < forest.row_count; row++) {
        Configuration arm = {row % heap_count, 1 + row / heap_count};
        forest.comparisons[row] = comparison_set_find(context->comparisons, EVERY_WORKLOAD, arm);
        forest.labels[row] = label_format_configuration(plan, arm);
    }
    g_autofree char *suite = label_format_suite(plan);
    g_autofree char *title = g_strdup_printf("Against %s, %s", plan->arms[0].name, suite);
    draw_forest_plot(figure_open(context->plots, "ratios"), context->results, forest, title);
}

static void draw_workloads(const PlotContext *context, Configuration configuration) {
    const ExperimentPlan *plan = &context->results->plan;
    g_auto(ForestPlot) forest = create_forest_plot(plan_get_scope_count(plan));
    for (size_t row = 0; row < forest.row_count; row++) {
        size_t scope = plan_get_scope(plan, row);
        forest.comparisons[row] = comparison_set_find(context->comparisons, scope, configuration);
        forest.labels[row] = g_strdup(scope == EVERY_WORKLOAD ? "geomean" : plan->workloads[scope]);
    }
    g_autofree char *label = label_format_configuration(plan, configuration);
    g_autofree char *title = g_strdup_printf("%s against %s", label, plan->arms[0].name);
    draw_forest_plot(figure_open(context->plots, "ratios-%s", plan->arms[configuration.arm].name),
                     context->results, forest, title);
}

void plot_ratios(const PlotContext *context) {
    const ExperimentPlan *plan = &context->results->plan;
    if (plan->arm_count > 1)
        draw_geomeans(context);
    if (plan_get_heap_count(plan) == 1 && plan->workload_count > 1)
        for (size_t arm = 1; arm < plan->arm_count; arm++)
            draw_workloads(context, (Configuration){0, arm});
}
