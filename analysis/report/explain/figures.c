/* The explanation's figures. */
#include "analysis/render/figure.h"
#include "analysis/report/explain/explanation.h"
#include "analysis/report/explain/findings.h"

enum { PANEL_LEFT = 84, PANEL_TOP = 40, PANEL_WIDTH = 620, PANEL_HEIGHT = 240, PANEL_GAP = 88 };

static char *const heap_key[] = {"in use", "arena", "peak", NULL};

static double get_peak_mib(const Row *run) {
    return row_get_number(run, "peak_pages_bytes") / MIB;
}

/* Adds a point from two columns of entry `index`, both in bytes. */
static void add_point(Figure *figure, const json_t *table, size_t index, size_t x_column,
                      size_t y_column) {
    figure_add_point(figure, NULL, "%.6f\t%.6f",
                     (double)get_entry_integer(table, index, x_column) / MIB,
                     (double)get_entry_integer(table, index, y_column) / MIB);
}

static void add_usage_series(Figure *figure, const Row *run) {
    const json_t *collections = get_finding(run, "collections"), *ends = get_finding(run, "ends");
    figure_add_series(figure, "in use", "allocated MiB, MiB");
    add_point(figure, ends, 0, COLLECTION_ALLOCATED, COLLECTION_USED_AFTER);
    for (size_t i = 0; i < json_array_size(collections); i++) {
        add_point(figure, collections, i, COLLECTION_ALLOCATED, COLLECTION_USED_BEFORE);
        add_point(figure, collections, i, COLLECTION_ALLOCATED, COLLECTION_USED_AFTER);
    }
    add_point(figure, ends, 1, COLLECTION_ALLOCATED, COLLECTION_USED_BEFORE);
}

static void add_pair_series(Figure *figure, const json_t *pairs, const char *label) {
    figure_add_series(figure, label, "allocated MiB, MiB");
    for (size_t i = 0; i < json_array_size(pairs); i++)
        add_point(figure, pairs, i, 0, 1);
}

static void draw_heap_panel(Figure *figure, const Row *run, int top, Extent sizes) {
    Panel panel = {PANEL_LEFT, top, PANEL_WIDTH, PANEL_HEIGHT};
    const json_t *true_live = get_finding(run, "true_live");
    uint64_t allocated_bytes = get_entry_integer(true_live, json_array_size(true_live) - 1, 0);
    g_autofree char *label = format_run_label(run);
    g_autofree char *x_label = g_strdup_printf("MiB allocated under %s", label);
    figure_set_panel(figure, panel);
    figure_set_axis(figure, 'x', (Extent){0, (double)allocated_bytes / MIB}, panel.width, false);
    figure_set_axis(figure, 'y', sizes, panel.height, false);
    figure_set_axis_labels(figure, x_label, "MiB");
    figure_add_key(figure, panel, heap_key, "lines");
    add_usage_series(figure, run);
    figure_plot_series(figure, "with lines ls 1 lw 1");
    add_pair_series(figure, get_finding(run, "arena"), "arena");
    figure_plot_series(figure, "with steps ls 2");
    figure_add_clause(figure, "%.6f with lines ls 3", get_peak_mib(run));
    /* Points only: a line would imply live sizes between the samples, which were not traced. */
    add_pair_series(figure, true_live, "truly live");
    figure_plot_series(figure, "with points ls 4 pt 7 ps 0.4 title 'truly live'");
}

static void draw_heap(const Row *run, const Row *other, PlotSet *plots) {
    Figure *figure = figure_open(plots, "heap");
    figure_begin(figure, PANEL_LEFT + PANEL_WIDTH + figure_get_key_width(heap_key),
                 PANEL_TOP / 2 + (other ? 2 : 1) * (PANEL_HEIGHT + PANEL_GAP),
                 "%s: the heap over time", row_get_text(run, "workload"));
    figure_set_caption(figure, "Each drop in use is a collection. The true live size is traced at "
                               "sample points.");
    Extent sizes = {0, fmax(get_peak_mib(run), other ? get_peak_mib(other) : 0)};
    draw_heap_panel(figure, run, PANEL_TOP, sizes);
    if (other)
        draw_heap_panel(figure, other, PANEL_TOP + PANEL_HEIGHT + PANEL_GAP, sizes);
    figure_close(figure);
}

static char *const pause_key[] = {"full", "minor", "increment", NULL};

static void include_pauses(Extent *lengths, const Row *run) {
    for (size_t kind = 0; run && pause_key[kind]; kind++) {
        const json_t *pauses = json_object_get(get_finding(run, "pause_timeline"), pause_key[kind]);
        for (size_t i = 0; i < json_array_size(pauses); i++)
            extent_include_value(lengths, (double)get_entry_integer(pauses, i, 1));
    }
}

static void draw_pause_panel(Figure *figure, const Row *run, int top, Extent lengths) {
    enum { MILLION = 1000000 };
    Panel panel = {PANEL_LEFT, top, PANEL_WIDTH, PANEL_HEIGHT};
    g_autofree char *label = format_run_label(run);
    g_autofree char *x_label = g_strdup_printf("millions of instructions under %s", label);
    figure_set_panel(figure, panel);
    figure_set_axis(figure, 'x', (Extent){0, row_get_number(run, "instructions") / MILLION},
                    panel.width, false);
    figure_set_count_axis(figure, 'y', lengths);
    figure_set_axis_labels(figure, x_label, "pause, instructions");
    figure_add_key(figure, panel, pause_key, "points");
    figure_add_clause(figure, "NaN"); /* a run may have no pause */
    for (size_t kind = 0; pause_key[kind]; kind++) {
        const json_t *pauses = json_object_get(get_finding(run, "pause_timeline"), pause_key[kind]);
        if (!pauses)
            continue;
        figure_add_series(figure, pause_key[kind], "start in millions of instructions, length");
        for (size_t i = 0; i < json_array_size(pauses); i++)
            figure_add_point(figure, NULL, "%.6f\t%" PRIu64,
                             (double)get_entry_integer(pauses, i, 0) / MILLION,
                             get_entry_integer(pauses, i, 1));
        figure_plot_series(figure, "with points ls %d", figure_get_style(kind));
    }
}

static void draw_pauses(const Row *run, const Row *other, PlotSet *plots) {
    Extent lengths = EXTENT_EMPTY;
    include_pauses(&lengths, run);
    include_pauses(&lengths, other);
    if (lengths.low > lengths.high)
        return;
    Figure *figure = figure_open(plots, "pauses");
    figure_begin(figure, PANEL_LEFT + PANEL_WIDTH + figure_get_key_width(pause_key),
                 PANEL_TOP / 2 + (other ? 2 : 1) * (PANEL_HEIGHT + PANEL_GAP),
                 "%s: pauses over time", row_get_text(run, "workload"));
    figure_set_caption(figure, "Each pause at its start. Where pauses of one kind are closer than "
                               "a thousandth of the run, the longest is shown.");
    draw_pause_panel(figure, run, PANEL_TOP, lengths);
    if (other)
        draw_pause_panel(figure, other, PANEL_TOP + PANEL_HEIGHT + PANEL_GAP, lengths);
    figure_close(figure);
}

static void draw_survival(const Row *run, PlotSet *plots) {
    const json_t *curve = json_object_get(get_finding(run, "survival"), "curve");
    if (json_array_size(curve) < 2)
        return;
    Figure *figure = figure_open(plots, "survival");
    figure_begin(figure, PANEL_LEFT + PANEL_WIDTH + PANEL_GAP / 2,
                 PANEL_TOP / 2 + PANEL_HEIGHT + PANEL_GAP, "%s: survival",
                 row_get_text(run, "workload"));
    figure_set_caption(figure, "The fraction of allocated bytes that is still reachable, by the "
                               "number of bytes allocated since.");
    figure_set_panel(figure, (Panel){PANEL_LEFT, PANEL_TOP, PANEL_WIDTH, PANEL_HEIGHT});
    figure_add_command(figure, "set logscale x 2; set xtics 1024,4; unset mxtics; "
                               "set autoscale xfix\n"
                               "set format x '%%.0b %%BB'; set yrange [0:102]; set ytics 25");
    figure_set_axis_labels(figure, "age, in bytes allocated", "alive, %");
    figure_add_series(figure, "survival", "age in bytes, percent alive");
    for (size_t i = 0; i < json_array_size(curve); i++)
        figure_add_point(figure, NULL, "%" PRIu64 "\t%.3f", get_entry_integer(curve, i, 0),
                         100 * json_number_value(get_entry(curve, i, 1)));
    figure_plot_series(figure, "with linespoints ls 1");
    figure_close(figure);
}

void explanation_add_figures(const Explanation *explanation, PlotSet *plots) {
    draw_heap(explanation->run, explanation->other, plots);
    draw_pauses(explanation->run, explanation->other, plots);
    draw_survival(explanation->run, plots);
}
