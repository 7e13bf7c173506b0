/* Plots cost against heap size. A failure is a gap in its curve, and a marker in a strip above. */
#include "analysis/report/plots/common.h"

enum { STRIP_ROW_HEIGHT = 12, STRIP_GAP = 12, RIGHT_AXIS_WIDTH = 80 };

typedef struct {
    const ResultSet *results;
    size_t workload; /* or EVERY_WORKLOAD */
    const char *title, *x_label, *y_label;
    const double *sizes;    /* for each heap size */
    const Interval *values; /* for each configuration */
    double min_cost;        /* the value whose overhead is 1; NAN for no right axis */
} Sweep;

/* The configuration's first failed run on the sweep's workloads, or NULL. */
static const Row *find_failure(const Sweep *sweep, Configuration configuration) {
    const ExperimentPlan *plan = &sweep->results->plan;
    bool is_geomean = sweep->workload == EVERY_WORKLOAD;
    size_t end = is_geomean ? plan->workload_count : sweep->workload + 1;
    for (size_t workload = is_geomean ? 0 : sweep->workload; workload < end; workload++) {
        GridIndex index = {workload, configuration};
        FOR_EACH_SERIES_RUN(sweep->results, index, run) {
            if (result_set_get_status(sweep->results, run) != RUN_OK)
                return run;
        }
    }
    return NULL;
}

static bool has_failure(const Sweep *sweep, size_t arm) {
    for (size_t heap = 0; heap < sweep->results->plan.heap_factor_count; heap++)
        if (find_failure(sweep, (Configuration){heap, arm}))
            return true;
    return false;
}

/* Draws a row for each arm that failed, with its marker at each heap size at which it did. */
static void draw_failures(Figure *figure, const Sweep *sweep, size_t row_count) {
    const ExperimentPlan *plan = &sweep->results->plan;
    figure_set_rows(figure, NULL, row_count);
    figure_add_command(figure, "set format x ''; set label 'out of memory or failed' at graph 1, "
                               "graph 0.5 left offset 1,0");
    for (size_t arm = 0, row = 0; arm < plan->arm_count; arm++) {
        if (!has_failure(sweep, arm))
            continue;
        figure_add_series(figure, plan->arms[arm].name, "a heap size at which it failed, row");
        for (size_t heap = 0; heap < plan->heap_factor_count; heap++) {
            const Row *failure = find_failure(sweep, (Configuration){heap, arm});
            if (failure)
                figure_add_point(figure, row_get_text(failure, "replay"), "%.8g\t%zu",
                                 sweep->sizes[heap], row);
        }
        figure_plot_series(figure, "using 1:2 with points ls %d", figure_get_style(arm));
        row++;
    }
}

static void draw_curve(Figure *figure, const Sweep *sweep, size_t arm) {
    const ExperimentPlan *plan = &sweep->results->plan;
    figure_add_series(figure, plan->arms[arm].name, "heap size, value, low, high");
    for (size_t heap = 0; heap < plan->heap_factor_count; heap++) {
        GridIndex index = {sweep->workload, {heap, arm}};
        Interval value = sweep->values[plan_get_configuration_number(plan, index.configuration)];
        /* NaN breaks the line, which is correct for a failure but not for a pending run. */
        if (!isnan(value.value) || find_failure(sweep, index.configuration))
            plot_add_interval(figure, sweep->results, index, sweep->sizes[heap], value);
    }
    int style = figure_get_style(arm);
    figure_plot_series(figure, "using 1:2:3:4 with yerrorbars ls %d dt solid lw 0.8 pt -1", style);
    figure_plot_series(figure, "using 1:($2) with linespoints ls %d", style);
}

/* Closes `figure`. */
static void draw_sweep(Figure *figure, const Sweep *sweep) {
    const ExperimentPlan *plan = &sweep->results->plan;
    size_t failed_arm_count = 0;
    for (size_t arm = 0; arm < plan->arm_count; arm++)
        failed_arm_count += has_failure(sweep, arm);
    Extent x = EXTENT_EMPTY, y = plot_get_extent(sweep->values, plan_get_configuration_count(plan));
    for (size_t heap = 0; heap < plan->heap_factor_count; heap++)
        extent_include_value(&x, sweep->sizes[heap]);
    Panel strip = {PLOT_LEFT, PLOT_TOP, PLOT_WIDTH, STRIP_ROW_HEIGHT * (int)failed_arm_count + 8};
    int top = PLOT_TOP + (failed_arm_count ? strip.height + STRIP_GAP : 0);
    Panel panel = plot_make_panel(plan, PLOT_LEFT, top, sweep->y_label), outer_panel = panel;
    outer_panel.width += isnan(sweep->min_cost) ? 0 : RIGHT_AXIS_WIDTH;
    g_auto(GStrv) arm_names = label_list_arms(plan);
    plot_begin_figure(figure, outer_panel, arm_names, "%s", sweep->title);
    if (failed_arm_count) {
        figure_set_axis(figure, 'x', x, panel.width, true);
        figure_set_panel(figure, strip);
        draw_failures(figure, sweep, failed_arm_count);
    }
    figure_set_panel(figure, panel);
    figure_set_axis(figure, 'x', x, panel.width, true);
    figure_set_axis(figure, 'y', y, panel.height, true);
    figure_set_axis_labels(figure, sweep->x_label, sweep->y_label);
    if (!isnan(sweep->min_cost))
        figure_set_right_axis(figure, (Extent){y.low / sweep->min_cost, y.high / sweep->min_cost},
                              panel.height, "lower-bound overhead");
    figure_add_key(figure, outer_panel, arm_names, "linespoints");
    for (size_t arm = 0; arm < plan->arm_count; arm++)
        draw_curve(figure, sweep, arm);
    figure_close(figure);
}

static double get_budget(const ResultSet *results, size_t workload, size_t heap, size_t arm) {
    const Row **runs = result_set_get_runs(results, (GridIndex){workload, {heap, arm}});
    for (size_t seed = 0; seed < results->plan.seed_count; seed++)
        if (runs[seed])
            return row_get_number(runs[seed], "heap_bytes");
    return NAN;
}

/* The budget of heap factor number `heap`. It skips arms whose budget is fixed or absent. */
static double find_heap_bytes(const ResultSet *results, size_t workload, size_t heap) {
    for (size_t arm = 0; arm < results->plan.arm_count; arm++) {
        double budget = get_budget(results, workload, heap, arm);
        if (!isnan(budget) && budget != get_budget(results, workload, heap ? 0 : 1, arm))
            return budget;
    }
    return NAN;
}

static void draw_workload(const PlotContext *context, size_t workload, const char *metric) {
    const ResultSet *results = context->results;
    const ExperimentPlan *plan = &results->plan;
    size_t count = plan_get_configuration_count(plan);
    g_autofree double *sizes = g_new(double, plan->heap_factor_count);
    for (size_t heap = 0; heap < plan->heap_factor_count; heap++)
        sizes[heap] = find_heap_bytes(results, workload, heap) / MIB;
    Unit unit;
    g_autofree Interval *means = plot_compute_means(results, workload, metric, &unit);
    double min_cost = NAN;
    for (size_t i = 0; i < count; i++) {
        double overhead =
            overheads_find(context->overheads, workload, plan_get_configuration(plan, i)).value;
        if (g_str_equal(metric, "instructions") && !isnan(overhead))
            min_cost = means[i].value / overhead;
    }
    const char *name = plan->workloads[workload];
    g_autofree char *title = g_strdup_printf("%s: cost against heap size", name);
    g_autofree char *y_label = plot_format_axis_label(metric, unit);
    Figure *figure = figure_open(context->plots, "sweep-%s", name);
    figure_set_caption(figure, "%s: mean %s in each heap, with 95%% intervals.", name, metric);
    draw_sweep(figure, &(Sweep){results, workload, title, "heap budget, MiB", y_label, sizes, means,
                                min_cost});
}

static void draw_geomeans(const PlotContext *context, const char *suite, const char *metric) {
    const ExperimentPlan *plan = &context->results->plan;
    g_autofree Interval *ratios = plot_compute_relative_ratios(context->results, metric);
    g_autofree char *title = g_strdup_printf("Cost against heap size, %s", suite);
    g_autofree char *y_label = plot_format_relative_label(plan, metric);
    g_autofree char *reference = label_format_configuration(plan, plot_get_reference(plan));
    Figure *figure = figure_open(context->plots, "sweep");
    figure_set_caption(figure,
                       "Cost in each heap, relative to %s, with 95%% intervals. An arm has no "
                       "point where it failed on any workload.",
                       reference);
    draw_sweep(figure, &(Sweep){context->results, EVERY_WORKLOAD, title, "heap factor", y_label,
                                plan->heap_factors, ratios, NAN});
}

static void draw_overheads(const PlotContext *context, const char *suite) {
    const ExperimentPlan *plan = &context->results->plan;
    g_autofree Interval *ratios = g_new(Interval, plan_get_configuration_count(plan));
    for (size_t i = 0; i < plan_get_configuration_count(plan); i++)
        ratios[i] = plot_complete_interval(
            overheads_find(context->overheads, EVERY_WORKLOAD, plan_get_configuration(plan, i)));
    g_autofree char *title = g_strdup_printf("Lower-bound overhead, %s", suite);
    Figure *figure = figure_open(context->plots, "overhead");
    figure_set_caption(figure, "Instructions divided by the minimum that any configuration needs "
                               "outside its pauses.");
    draw_sweep(figure, &(Sweep){context->results, EVERY_WORKLOAD, title, "heap factor",
                                "lower-bound overhead", plan->heap_factors, ratios, NAN});
}

void plot_sweeps(const PlotContext *context) {
    const ExperimentPlan *plan = &context->results->plan;
    const char *metric = context->metric ?: plan->metrics[0];
    if (plan->heap_factor_count < 2)
        return;
    g_autofree char *suite = label_format_suite(plan);
    draw_geomeans(context, suite, metric);
    if (context->overheads->has_ratios)
        draw_overheads(context, suite);
    for (size_t workload = 0; workload < plan->workload_count; workload++)
        draw_workload(context, workload, metric);
}
