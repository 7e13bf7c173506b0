/* The table of plots, and the functions that they share. */
#include "analysis/report/plots/common.h"
#include "analysis/stats/bootstrap.h"

const char *const plot_names[] = {"curves", "ratios", "pareto", "sweeps", "distributions",
                                  "phases", "pauses", "bmu",    NULL};

void plot_add_figures(PlotKind kind, const PlotContext *context) {
    static PlotFunction *const functions[PLOT_LIMIT] = {
        plot_curves,        plot_ratios, plot_pareto, plot_sweeps,
        plot_distributions, plot_phases, plot_pauses, plot_bmu};
    bool has_style_per_arm = kind != PLOT_CURVES && kind != PLOT_RATIOS && kind != PLOT_PHASES;
    if (!has_style_per_arm || context->results->plan.arm_count <= FIGURE_MAX_STYLES)
        functions[kind](context);
}

Panel plot_make_panel(const ExperimentPlan *plan, int left, int top, const char *y_label) {
    int key_height = (FIGURE_LINE_HEIGHT + 2) * ((int)plan->arm_count + 1);
    return (Panel){left, top, PLOT_WIDTH,
                   MAX(MAX(240, key_height), figure_get_text_width(y_label))};
}

void plot_begin_figure(Figure *figure, Panel panel, char *const *arm_names,
                       const char *title_format, ...) {
    g_autofree char *title = FORMAT_VARIADIC(title_format);
    figure_begin(figure, panel.left + panel.width + figure_get_key_width(arm_names),
                 panel.top + panel.height + PLOT_BOTTOM, "%s", title);
    figure_extend_styles(figure, g_strv_length((GStrv)arm_names));
}

char *plot_format_axis_label(const char *metric, Unit unit) {
    return g_strconcat(metric_get_label(metric), *unit.name ? ", " : "", unit.name, NULL);
}

Interval plot_complete_interval(Interval interval) {
    return isnan(interval.low) ? (Interval){interval.value, interval.value, interval.value}
                               : interval;
}

Extent plot_get_extent(const Interval *intervals, size_t count) {
    Extent extent = EXTENT_EMPTY;
    for (size_t i = 0; i < count; i++) {
        extent_include_value(&extent, intervals[i].low);
        extent_include_value(&extent, intervals[i].high);
    }
    return extent;
}

char *plot_format_replay(const ResultSet *results, GridIndex index) {
    bool is_geomean = index.workload == EVERY_WORKLOAD;
    index.workload = is_geomean ? 0 : index.workload;
    const Row *first_run = result_set_get_runs(results, index)[0];
    if (!first_run || !row_get_text(first_run, "replay"))
        return NULL;
    return g_strdup_printf("%s # and its other seeds%s, in results.csv",
                           row_get_text(first_run, "replay"), is_geomean ? " and workloads" : "");
}

Configuration plot_get_reference(const ExperimentPlan *plan) {
    return (Configuration){plan_get_heap_count(plan) - 1, 0};
}

Interval *plot_compute_relative_ratios(const ResultSet *results, const char *metric) {
    const ExperimentPlan *plan = &results->plan;
    Interval *ratios = g_new(Interval, plan_get_configuration_count(plan));
    for (size_t i = 0; i < plan_get_configuration_count(plan); i++) {
        ComparisonKey key = {EVERY_WORKLOAD, plot_get_reference(plan),
                             plan_get_configuration(plan, i)};
        g_auto(RatioEstimate) estimate =
            ratio_estimate_compute(results, key, metric, (Estimand){.kind = ESTIMAND_PAIRED}, 1);
        ratios[i] = estimate.workload_count == plan->workload_count
                        ? plot_complete_interval(estimate.effect.interval)
                        : INTERVAL_NONE;
    }
    return ratios;
}

char *plot_format_relative_label(const ExperimentPlan *plan, const char *metric) {
    g_autofree char *reference = label_format_configuration(plan, plot_get_reference(plan));
    return g_strdup_printf("%s, relative to %s", metric_get_label(metric), reference);
}

static Interval estimate_mean(const ResultSet *results, GridIndex index, const char *metric) {
    ComparisonKey key = {index.workload, index.configuration, index.configuration};
    size_t seed_count = pairing_count_seeds(results, key);
    if (!seed_count)
        return INTERVAL_NONE;
    g_auto(PairedSamples) samples = paired_samples_collect(results, key, seed_count, metric);
    Replicates replicates;
    bootstrap_replicate_mean(&replicates, samples.pairs.arm, seed_count);
    Interval mean = plot_complete_interval(bootstrap_get_interval(&replicates, CONFIDENCE_LEVEL));
    mean.low = mean.low < 0 ? 0 : mean.low; /* few seeds can give a negative bound on a cost */
    return mean;
}

Interval *plot_compute_means(const ResultSet *results, size_t workload, const char *metric,
                             Unit *unit) {
    size_t count = plan_get_configuration_count(&results->plan);
    Interval *means = g_new(Interval, count);
    for (size_t i = 0; i < count; i++)
        means[i] = estimate_mean(
            results, (GridIndex){workload, plan_get_configuration(&results->plan, i)}, metric);
    *unit = metric_choose_unit(metric, plot_get_extent(means, count).high);
    for (Interval *mean = means; mean < means + count; mean++)
        *mean =
            (Interval){mean->value / unit->size, mean->low / unit->size, mean->high / unit->size};
    return means;
}

void plot_add_interval(Figure *figure, const ResultSet *results, GridIndex index, double x,
                       Interval value) {
    g_autofree char *replay = plot_format_replay(results, index);
    figure_add_point(figure, replay, "%.8g\t%.8g\t%.8g\t%.8g", x, value.value, value.low,
                     value.high);
}
