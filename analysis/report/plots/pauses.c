/* Plots the distribution of each arm's pauses, as the fraction that exceeds each length. Both axes
 * are logarithmic, so that the tail is visible. */
#include "analysis/stats/pauses.h"
#include "analysis/report/plots/common.h"

/* All pauses of an arm's successful runs. */
typedef struct {
    uint64_t counts[PAUSE_BIN_COUNT];
    uint64_t total;
    const Row *longest_run; /* the run with the longest pause */
} PauseDistribution;

static double get_longest_pause(const PauseDistribution *distribution) {
    return distribution->longest_run ? row_get_number(distribution->longest_run, PAUSE_FIELD) : 0;
}

static PauseDistribution pool_pauses(const ResultSet *results, GridIndex index) {
    PauseDistribution distribution = {};
    const Row **runs = result_set_get_runs(results, index);
    for (size_t seed = 0; seed < result_set_get_common_seed_count(results, index); seed++) {
        double longest = result_set_get_value(results, runs[seed], PAUSE_FIELD);
        if (!(longest > 0) || !row_get_text(runs[seed], "pause_histogram"))
            continue;
        pauses_add_histogram(row_get_text(runs[seed], "pause_histogram"), distribution.counts);
        if (longest > get_longest_pause(&distribution))
            distribution.longest_run = runs[seed];
    }
    for (size_t bin = 0; bin < PAUSE_BIN_COUNT; bin++)
        distribution.total += distribution.counts[bin];
    return distribution;
}

/* A pause of one instruction or none is not drawn. */
static size_t find_first_bin(const PauseDistribution *distribution) {
    size_t bin = 1;
    while (bin + 1 < PAUSE_BIN_COUNT && !distribution->counts[bin])
        bin++;
    return bin;
}

/* The fraction is exact at each bin's bound. The curve ends at the longest pause. */
static void draw_distribution(Figure *figure, const PauseDistribution *distribution,
                              const char *name, size_t arm) {
    figure_add_series(figure, name, "length, fraction of the pauses that are longer");
    uint64_t remaining = distribution->total - distribution->counts[0];
    for (size_t bin = find_first_bin(distribution); remaining > 0;
         remaining -= distribution->counts[bin++])
        figure_add_point(figure, NULL, "%.6g\t%.6g", pauses_get_bin_bound(bin - 1),
                         (double)remaining / (double)distribution->total);
    figure_add_point(figure, row_get_text(distribution->longest_run, "replay"), "%.8g\t%.6g",
                     get_longest_pause(distribution), 1 / (double)distribution->total);
    figure_plot_series(figure, "using 1:2 with linespoints ls %d ps 0.6", figure_get_style(arm));
}

static void draw_workload(const PlotContext *context, size_t workload) {
    const ExperimentPlan *plan = &context->results->plan;
    size_t heap = plot_select_pause_heap(context->results, workload);
    g_autofree PauseDistribution *distributions = g_new(PauseDistribution, plan->arm_count);
    g_auto(GStrv) names = label_list_samples(context->results, workload, heap);
    Extent lengths = EXTENT_EMPTY;
    uint64_t max_total = 0;
    for (size_t arm = 0; arm < plan->arm_count; arm++) {
        PauseDistribution *distribution = &distributions[arm];
        *distribution = pool_pauses(context->results, (GridIndex){workload, {heap, arm}});
        g_autofree char *name = names[arm];
        names[arm] = g_strdup_printf("%s, n = %s", name, format_count(distribution->total).text);
        max_total = size_max(max_total, distribution->total);
        if (distribution->total > 0) {
            extent_include_value(&lengths, pauses_get_bin_bound(find_first_bin(distribution) - 1));
            extent_include_value(&lengths, get_longest_pause(distribution));
        }
    }
    if (max_total == 0)
        return;
    static const char y_label[] = "fraction of pauses that are longer";
    g_autofree char *scope = label_format_workload(plan, workload, heap);
    Panel panel = plot_make_panel(plan, PLOT_LEFT, PLOT_TOP, y_label);
    Figure *figure = figure_open(context->plots, "pauses-%s", plan->workloads[workload]);
    plot_begin_figure(figure, panel, names, "%s: the distribution of pauses", scope);
    figure_set_caption(
        figure, "%s: the n pauses of all of an arm's runs. Each curve ends at the longest.", scope);
    figure_set_panel(figure, panel);
    figure_set_count_axis(figure, 'x', lengths);
    figure_add_command(figure,
                       "set logscale y; set yrange [%g:1.3]; set ytics 10; set format y '%%g'",
                       fmin(0.08, 0.7 / (double)max_total));
    figure_set_axis_labels(figure, "pause, instructions", y_label);
    figure_add_key(figure, panel, names, "linespoints");
    for (size_t arm = 0; arm < plan->arm_count; arm++)
        if (distributions[arm].total > 0)
            draw_distribution(figure, &distributions[arm], plan->arms[arm].name, arm);
    figure_close(figure);
}

void plot_pauses(const PlotContext *context) {
    for (size_t workload = 0; workload < context->results->plan.workload_count; workload++)
        draw_workload(context, workload);
}
