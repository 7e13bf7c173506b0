/* Writes the gnuplot figure of a claim. */
#include "analysis/records/page.h"

#include "analysis/render/figure.h"

/* The midpoint of the rerun's range, or NAN. */
static double get_rerun_value(const ClaimResult *result) {
    return result->has_rerun ? (result->rerun.published.low + result->rerun.published.high) / 2
                             : NAN;
}

static Extent compute_extent(const Claim *claim) {
    Extent extent = EXTENT_EMPTY;
    extent_include_value(
        &extent, claim->quantity == QUANTITY_SHARE ? 0 : quantity_get_null_value(claim->quantity));
    for (size_t i = 0; i < claim->result_count; i++) {
        const ClaimResult *result = &claim->results[i];
        bool has_expectation = claim->kind != CLAIM_MEASUREMENT;
        Range published = has_expectation ? result->expectation.published : (Range){NAN, NAN};
        Range accepted = has_expectation ? claim_result_get_accepted(result) : published;
        double values[] = {result->measured.value, result->measured.low,   result->measured.high,
                           published.low,          published.high,         accepted.low,
                           accepted.high,          get_rerun_value(result)};
        for (size_t j = 0; j < COUNT_OF(values); j++)
            extent_include_value(&extent, values[j]);
    }
    return extent;
}

/* An infinite bound is drawn at the edge of the plot. */
static double clamp_to_extent(Extent extent, double value) {
    return fmin(fmax(value, extent.low), extent.high);
}

static void plot_expectations(Figure *figure, const Claim *claim, Extent extent) {
    figure_add_series(figure, "published", "row low high accepted_low accepted_high");
    for (size_t i = 0; i < claim->result_count; i++) {
        Range published = claim->results[i].expectation.published;
        Range accepted = claim_result_get_accepted(&claim->results[i]);
        figure_add_point(figure, NULL, "%zu %g %g %g %g", i, clamp_to_extent(extent, published.low),
                         clamp_to_extent(extent, published.high),
                         clamp_to_extent(extent, accepted.low),
                         clamp_to_extent(extent, accepted.high));
    }
    figure_plot_series(figure, "using 4:1:4:5:($1-0.32):($1+0.32) with boxxyerror fillstyle solid "
                               "noborder linecolor rgb '#dddddd' title 'accepted'");
    figure_plot_series(figure,
                       "using 2:1:2:3:($1-0.32):($1+0.32) with boxxyerror fillstyle empty "
                       "linecolor rgb '#555555' linewidth 1.5 title '%s'",
                       claim_kind_names[claim->kind]);
}

static void plot_reruns(Figure *figure, const Claim *claim) {
    figure_add_series(figure, "rerun", "row value");
    for (size_t i = 0; i < claim->result_count; i++)
        if (isfinite(get_rerun_value(&claim->results[i])))
            figure_add_point(figure, NULL, "%zu %g", i, get_rerun_value(&claim->results[i]));
    figure_plot_series(figure, "using 2:($1-0.18) with points linestyle 2 title 'rerun'");
}

static void plot_measurements(Figure *figure, const Claim *claim, Extent extent) {
    figure_add_series(figure, "measured", "row value low high");
    for (size_t i = 0; i < claim->result_count; i++) {
        Interval measured = claim->results[i].measured;
        if (isfinite(measured.value))
            figure_add_point(figure, NULL, "%zu %g %g %g", i, measured.value,
                             clamp_to_extent(extent, fmin(measured.low, measured.value)),
                             clamp_to_extent(extent, fmax(measured.high, measured.value)));
    }
    figure_plot_series(figure, "using 2:1:3:4 with xerrorbars linestyle 1 title 'gclab, 95%%'");
}

void claim_add_plot(const Claim *claim, PlotSet *plots) {
    enum { PANEL_WIDTH = 580, ROW_HEIGHT = 26, TOP = 36, BOTTOM = 56, MARGIN = 30 };
    Extent extent = compute_extent(claim);
    g_autofree char **labels = g_new0(char *, claim->result_count + 1);
    for (size_t i = 0; i < claim->result_count; i++)
        labels[i] = (char *)claim_result_get_label(&claim->results[i]);
    Panel panel = {figure_get_max_text_width(labels) + MARGIN, TOP, PANEL_WIDTH,
                   ROW_HEIGHT * ((int)claim->result_count + 1)};
    Figure *figure = figure_open(plots, "%s", claim->name);
    figure_begin(figure, panel.left + panel.width + MARGIN, panel.top + panel.height + BOTTOM, "%s",
                 claim->name);
    figure_set_caption(figure, "Formula: %s", claim->formula_text);
    figure_set_panel(figure, panel);
    figure_set_axis(figure, 'x', extent, panel.width, extent.low > 0);
    figure_set_rows(figure, labels, claim->result_count);
    figure_add_command(figure, "set xlabel '%s'", quantity_names[claim->quantity]);
    figure_add_command(figure, "set key at graph 1, graph 1 bottom right maxrows 1 samplen 2");
    double null_value = quantity_get_null_value(claim->quantity);
    if (!isnan(null_value))
        figure_add_command(figure, "set arrow from %g, graph 0 to %g, graph 1 nohead dashtype 2",
                           null_value, null_value);
    if (claim->kind != CLAIM_MEASUREMENT)
        plot_expectations(figure, claim, extent);
    if (claim_has_rerun(claim))
        plot_reruns(figure, claim);
    plot_measurements(figure, claim, extent);
    figure_close(figure);
}
