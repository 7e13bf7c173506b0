/* Plots the instructions of each phase. A sweep is plotted at its largest heap size. */
#include "analysis/report/plots/common.h"

#define PHASE(NAME, name) {#name, "instructions_" #name},
static const struct {
    const char *name, *field;
} phases[] = {{"mutator", "instructions_mutator"}, COLLECTOR_PHASES(PHASE)};
#undef PHASE

enum { COLUMN_WIDTH = 70, ROW_HEIGHT = 30 };

/* Of the baseline's instructions; NAN for an arm that cannot be compared with the baseline. */
typedef double PhasePercentages[COUNT_OF(phases)];

static double compute_mean(const ResultSet *results, GridIndex index, size_t seed_count,
                           const char *field) {
    const Row **runs = result_set_get_runs(results, index);
    double sum = 0;
    for (size_t seed = 0; seed < seed_count; seed++)
        sum += result_set_get_value(results, runs[seed], field);
    return sum / (double)seed_count;
}

static void compute_percentages(const ResultSet *results, size_t workload, size_t arm,
                                PhasePercentages percentages) {
    Configuration baseline = plot_get_reference(&results->plan);
    ComparisonKey key = {workload, baseline, {baseline.heap, arm}};
    size_t seed_count = pairing_count_seeds(results, key);
    GridIndex index = {workload, key.arm};
    double total =
        compute_mean(results, (GridIndex){workload, baseline}, seed_count, "instructions");
    for (size_t i = 0; i < COUNT_OF(phases); i++)
        percentages[i] = 100 * compute_mean(results, index, seed_count, phases[i].field) / total;
}

/* Draws a grid of labelled bars, since a dozen stacked colours cannot be distinguished. The mutator
 * has no bar, because it would set the scale. `percentages` is indexed by arm. */
static void draw_phases(const PlotContext *context, size_t workload,
                        PhasePercentages *percentages) {
    const ExperimentPlan *plan = &context->results->plan;
    size_t heap = plot_get_reference(plan).heap, column_phases[COUNT_OF(phases)], column_count = 0;
    double max_bar = 0;
    for (size_t phase = 0; phase < COUNT_OF(phases); phase++) {
        double max_percentage = 0;
        for (size_t arm = 0; arm < plan->arm_count; arm++)
            max_percentage = fmax(max_percentage, percentages[arm][phase]);
        if (max_percentage > 0)
            column_phases[column_count++] = phase;
        max_bar = phase ? fmax(max_bar, max_percentage) : 0;
    }
    if (max_bar == 0)
        return;
    g_auto(GStrv) arm_names = label_list_arms(plan);
    bool is_mean = workload == EVERY_WORKLOAD;
    g_autofree char *title =
        g_strdup_printf("%s%s: instructions by phase, in %% of %s's total",
                        is_mean ? "Mean over the workloads" : plan->workloads[workload],
                        label_format_heap(plan, heap).text, arm_names[0]);
    Panel panel = {figure_get_max_text_width(arm_names) + 24, PLOT_TOP + FIGURE_LINE_HEIGHT,
                   COLUMN_WIDTH * (int)column_count, ROW_HEIGHT * (int)plan->arm_count};
    Figure *figure = is_mean ? figure_open(context->plots, "phases")
                             : figure_open(context->plots, "phases-%s", plan->workloads[workload]);
    figure_begin(figure, panel.left + panel.width + 16, panel.top + panel.height + 14, "%s", title);
    figure_set_caption(figure, "%s. Barriers and allocation count as the mutator's.", title);
    figure_set_panel(figure, panel);
    figure_set_rows(figure, arm_names, plan->arm_count);
    figure_add_command(
        figure,
        "set xrange [0:%zu]; set xtics 1 scale 0; set format x ''; unset ytics; unset border",
        column_count);
    for (size_t column = 0; column < column_count; column++)
        figure_add_label(figure, phases[column_phases[column]].name,
                         "%zu, graph 1 left offset 0.4,0.6", column);
    figure_add_series(figure, title, "column, row, bar's length, percent, phase");
    for (size_t arm = 0; arm < plan->arm_count; arm++) {
        g_autofree char *replay =
            plot_format_replay(context->results, (GridIndex){workload, {heap, arm}});
        if (isnan(percentages[arm][0]))
            figure_add_label(figure, "invalid", "0, %zu left offset 0.4,0 tc rgb '#666666'", arm);
        for (size_t column = 0; column < column_count; column++) {
            size_t phase = column_phases[column];
            double percentage = percentages[arm][phase];
            if (percentage > 0)
                figure_add_point(figure, replay, "%zu\t%zu\t%.4f\t%.6g\t%s", column, arm,
                                 phase ? 0.92 * percentage / max_bar : 0, percentage,
                                 phases[phase].name);
        }
    }
    figure_plot_series(figure, "using 1:2:1:($1+$3):($2+0.14):($2+0.38) with boxxyerror "
                               "fc rgb '#0072B2' fs solid noborder");
    figure_plot_series(figure, "using 1:($2-0.12):(sprintf($4 < 10 ? '%%.2f' : '%%.1f', $4)) "
                               "with labels left offset 0.4,0");
    figure_close(figure);
}

void plot_phases(const PlotContext *context) {
    size_t arm_count = context->results->plan.arm_count;
    size_t workload_count = context->results->plan.workload_count;
    g_autofree PhasePercentages *percentages = g_new(PhasePercentages, workload_count * arm_count);
    g_autofree PhasePercentages *means = g_new0(PhasePercentages, arm_count);
    for (size_t i = 0; i < workload_count * arm_count; i++) {
        compute_percentages(context->results, i / arm_count, i % arm_count, percentages[i]);
        for (size_t phase = 0; phase < COUNT_OF(phases); phase++)
            means[i % arm_count][phase] += percentages[i][phase] / (double)workload_count;
    }
    if (workload_count > 1)
        draw_phases(context, EVERY_WORKLOAD, means);
    for (size_t workload = 0; workload < workload_count; workload++)
        draw_phases(context, workload, percentages + workload * arm_count);
}
