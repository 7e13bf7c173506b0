/* Plots the bounded mutator utilisation of one run of each arm. */
#include "analysis/report/plots/common.h"
#include "analysis/stats/pauses.h"

/* The run whose longest pause is the median; NULL if there is none or it has no curve. */
static const Row *find_median_run(const ResultSet *results, GridIndex index) {
    g_autoptr(GArray) sample = result_set_get_sample(results, index, PAUSE_FIELD);
    double median = sample->len ? g_array_index(sample, double, sample->len / 2) : NAN;
    FOR_EACH_SERIES_RUN(results, index, run) {
        if (result_set_get_value(results, run, PAUSE_FIELD) == median)
            return row_get_text(run, "bmu") ? run : NULL;
    }
    return NULL;
}

/* Whether the series has a run, and each of its runs succeeded and paused. */
static bool has_pauses_in_every_run(const ResultSet *results, GridIndex index) {
    bool has_run = false;
    FOR_EACH_SERIES_RUN(results, index, run) {
        if (!(result_set_get_value(results, run, PAUSE_FIELD) > 0))
            return false;
        has_run = true;
    }
    return has_run;
}

size_t plot_select_pause_heap(const ResultSet *results, size_t workload) {
    size_t arm_count = results->plan.arm_count, best_heap = 0, best_score = 0;
    for (size_t heap = 0; heap < plan_get_heap_count(&results->plan); heap++) {
        size_t score = 0;
        for (size_t arm = 0; arm < arm_count; arm++) {
            GridIndex index = {workload, {heap, arm}};
            score += has_pauses_in_every_run(results, index) ? arm_count + 1
                                                             : !!find_median_run(results, index);
        }
        if (score >= best_score) {
            best_heap = heap;
            best_score = score;
        }
    }
    return best_heap;
}

static void draw_curve(Figure *figure, const Row *run, const char *name, size_t arm) {
    figure_add_series(figure, name, "window, BMU");
    const char *cursor = row_get_text(run, "bmu");
    char *end;
    for (size_t i = 0;; i++, cursor = end) {
        double utilisation = strtod(cursor, &end);
        if (end == cursor)
            break;
        figure_add_point(figure, row_get_text(run, "replay"), "%.6g\t%g",
                         pauses_get_curve_window(i), utilisation);
    }
    figure_plot_series(figure, "using 1:2 with linespoints ls %d", figure_get_style(arm));
}

static void draw_workload(const PlotContext *context, size_t workload) {
    const ExperimentPlan *plan = &context->results->plan;
    size_t heap = plot_select_pause_heap(context->results, workload);
    g_autofree const Row **runs = g_new(const Row *, plan->arm_count);
    g_auto(GStrv) names = label_list_samples(context->results, workload, heap);
    double min_window = INFINITY; /* every curve is 0 below its run's longest pause */
    for (size_t arm = 0; arm < plan->arm_count; arm++) {
        runs[arm] = find_median_run(context->results, (GridIndex){workload, {heap, arm}});
        if (runs[arm] && row_get_number(runs[arm], PAUSE_FIELD) > 0)
            min_window = fmin(min_window, row_get_number(runs[arm], PAUSE_FIELD));
        if (!runs[arm] && g_str_equal(names[arm], plan->arms[arm].name)) {
            g_free(names[arm]);
            names[arm] = g_strdup_printf("%s (no pauses)", plan->arms[arm].name);
        }
    }
    if (!isfinite(min_window))
        return;
    g_autofree char *scope = label_format_workload(plan, workload, heap);
    Panel panel = plot_make_panel(plan, PLOT_LEFT, PLOT_TOP, "BMU");
    Figure *figure = figure_open(context->plots, "bmu-%s", plan->workloads[workload]);
    plot_begin_figure(figure, panel, names, "%s: bounded mutator utilisation", scope);
    figure_set_caption(figure,
                       "%s: the mutator's minimum fraction of any window at least this wide, in "
                       "each arm's run with the median longest pause. Barriers count as the "
                       "mutator's.",
                       scope);
    figure_set_panel(figure, panel);
    figure_add_command(figure,
                       "set logscale x; set xrange [%g:*] noextend; set xtics 10; "
                       "set format x '%%.0s %%c'; unset mxtics\n"
                       "set yrange [0:1.02]; set ytics 0.25",
                       pow(10, floor(log10(min_window))));
    figure_set_axis_labels(figure, "window, instructions", "BMU");
    figure_add_key(figure, panel, names, "linespoints");
    for (size_t arm = 0; arm < plan->arm_count; arm++)
        if (runs[arm])
            draw_curve(figure, runs[arm], plan->arms[arm].name, arm);
    figure_close(figure);
}

void plot_bmu(const PlotContext *context) {
    for (size_t workload = 0; workload < context->results->plan.workload_count; workload++)
        draw_workload(context, workload);
}
