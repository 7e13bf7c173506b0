#include "analysis/report/characterization.h"

#include "analysis/comparison/metric.h"
#include "analysis/render/document.h"
#include "analysis/render/escape.h"
#include "analysis/render/figure.h"
#include "analysis/report/verdict_text.h"
#include "analysis/support/files.h"
#include <inttypes.h>

#define BASE_NAME "characterization"

/* A program hardly collects below either of these. */
enum { MIN_COLLECTION_COUNT = 5, MIN_COLLECTOR_PERCENT = 1 };

/* Two programs are near duplicates if no statistic differs by more than this factor. */
static constexpr double MAX_DUPLICATE_RATIO = 1.5;

#define STATISTIC(NAME, ...) {__VA_ARGS__},
static const struct {
    const char *column, *heading, *title, *unit;
    double floor;
} statistics[] = {CHARACTERISTICS(STATISTIC)};
#undef STATISTIC

static const WorkloadCharacteristics *get_workload(const GArray *workloads, size_t index) {
    return &g_array_index(workloads, WorkloadCharacteristics, index);
}

static bool hardly_collects(const WorkloadCharacteristics *workload) {
    return !workload->error && (workload->collection_count < MIN_COLLECTION_COUNT ||
                                workload->values[CHARACTERISTIC_COLLECTOR] < MIN_COLLECTOR_PERCENT);
}

static bool are_near_duplicates(const WorkloadCharacteristics *a,
                                const WorkloadCharacteristics *b) {
    if (a->error || b->error || hardly_collects(a) || hardly_collects(b))
        return false;
    for (Characteristic i = 0; i < CHARACTERISTIC_COUNT; i++) {
        double ratio =
            fmax(a->values[i], statistics[i].floor) / fmax(b->values[i], statistics[i].floor);
        if (fabs(log(ratio)) > log(MAX_DUPLICATE_RATIO))
            return false;
    }
    return true;
}

/* The first earlier workload of which the one at `index` is a near duplicate, or NULL. */
static const char *find_original(const GArray *workloads, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (are_near_duplicates(get_workload(workloads, i), get_workload(workloads, index)))
            return get_workload(workloads, i)->name;
    return NULL;
}

static GString *format_remarks(const GArray *workloads, size_t index) {
    const WorkloadCharacteristics *workload = get_workload(workloads, index);
    GString *remarks = g_string_new(workload->error);
    if (hardly_collects(workload))
        append_list_item(remarks, "; ", "hardly collects (%" PRIu64 " time%s)",
                         workload->collection_count, get_plural_suffix(workload->collection_count));
    const char *original = find_original(workloads, index);
    if (original)
        append_list_item(remarks, "; ", "nearly duplicates %s", original);
    if (workload->is_partial)
        append_list_item(remarks, "; ", "survival, cells and stores are of the first GiB");
    return remarks;
}

/* Two significant digits, or more for a value of 100 or more. */
static FixedString format_value(double value) {
    if (isnan(value))
        return (FixedString){"-"};
    return format_fixed_string("%.*f", (fabs(value) < 9.95) + (fabs(value) < 0.995), value);
}

static void add_table(Document *document, const GArray *workloads) {
    document_add_table(document, "lrrrrrrrrrrn");
    static_assert(CHARACTERISTIC_COUNT == 10, "the table needs a letter for each column");
    document_add_cells(document, "workload");
    for (Characteristic i = 0; i < CHARACTERISTIC_COUNT; i++)
        document_add_cells(document, statistics[i].heading);
    document_add_cells(document, "", "");
    for (Characteristic i = 0; i < CHARACTERISTIC_COUNT; i++)
        document_add_cell(document, STYLE_DIM, "%s", statistics[i].unit);
    document_add_cells(document, "");
    for (size_t w = 0; w < workloads->len; w++) {
        document_add_cells(document, get_workload(workloads, w)->name);
        for (Characteristic i = 0; i < CHARACTERISTIC_COUNT; i++)
            document_add_cells(document, format_value(get_workload(workloads, w)->values[i]).text);
        g_autoptr(GString) remarks = format_remarks(workloads, w);
        document_add_cell(document, STYLE_WARNING, "%s", remarks->str);
    }
}

static void add_definitions(Document *document, const char *arm_name) {
    document_add_paragraph(
        document,
        "A kI is 1,000 of the mutator's instructions. 'survival' is the fraction of bytes that are "
        "reachable 1 to 2 MiB of allocation later. 'median' and 'mean' are the sizes of allocated "
        "cells. 'young' counts the stores from an old cell to one in a 1 MiB nursery. 'GC' is the "
        "collector's share of the instructions, and 'tight' the extra instructions at %g instead "
        "of %g times the minheap; they and the minheap are under %s. Each value is from one "
        "unperturbed run.",
        TIGHT_HEAP_FACTOR, GENEROUS_HEAP_FACTOR, arm_name);
}

static void draw_panel(Figure *figure, const GArray *workloads, Characteristic statistic,
                       int width) {
    Extent extent = {0, statistics[statistic].floor};
    figure_add_series(figure, statistics[statistic].column, "value, row, 1 if it hardly collects");
    for (size_t w = 0; w < workloads->len; w++) {
        const WorkloadCharacteristics *workload = get_workload(workloads, w);
        extent_include_value(&extent, workload->values[statistic]);
        figure_add_point(figure, NULL, "%.6g\t%zu\t%d", workload->values[statistic], w,
                         hardly_collects(workload));
    }
    figure_set_axis(figure, 'x', extent, width + width / 4, false);
    figure_add_label(figure, statistics[statistic].title, "graph 0.5, graph 1 center offset 0,0.7");
    g_autoptr(GString) unit = g_string_new(statistics[statistic].unit);
    g_string_replace(unit, "/kI", " / 1000 instr.", 0);
    figure_set_axis_labels(figure, unit->str, "");
    figure_plot_series(figure, "using ($1 / 2):2:($1 / 2):(0.32):($3 > 0 ? 0xBBBBBB : 0x0072B2) "
                               "with boxxyerror fs solid noborder lc rgb variable");
}

/* The panels are in two rows, so that the figure fits the width of a page. */
static void draw_figure(PlotSet *plots, const GArray *workloads) {
    enum {
        COLUMN_COUNT = CHARACTERISTIC_COUNT / 2,
        WIDTH = 120,
        GAP = 30,
        TOP = 62,
        ROW_GAP = 100
    };
    g_autofree char **names = g_new0(char *, workloads->len + 1);
    for (size_t w = 0; w < workloads->len; w++)
        names[w] = (char *)get_workload(workloads, w)->name;
    int left = figure_get_max_text_width(names) + 24;
    int height = FIGURE_LINE_HEIGHT * (int)workloads->len + 6;
    Figure *figure = figure_open(plots, BASE_NAME);
    figure_begin(figure, left + COLUMN_COUNT * (WIDTH + GAP),
                 TOP + 2 * (height + ROW_GAP) - GAP - 10, "The workloads' characteristics");
    figure_set_caption(figure, "The table's values. A grey workload hardly collects.");
    for (Characteristic i = 0; i < CHARACTERISTIC_COUNT; i++) {
        int column = (int)i % COLUMN_COUNT, row = (int)i / COLUMN_COUNT;
        figure_set_panel(figure, (Panel){left + column * (WIDTH + GAP),
                                         TOP + row * (height + ROW_GAP), WIDTH, height});
        figure_set_rows(figure, column ? NULL : names, workloads->len);
        draw_panel(figure, workloads, i, WIDTH);
    }
    figure_close(figure);
}

static void write_csv(const GArray *workloads, const char *directory) {
    g_autofree char *path = g_build_filename(directory, BASE_NAME ".csv", NULL);
    FILE *file = file_create(path);
    fputs("workload,instructions,collections", file);
    for (Characteristic i = 0; i < CHARACTERISTIC_COUNT; i++)
        fprintf(file, ",%s", statistics[i].column);
    fputs(",remarks\n", file);
    for (size_t w = 0; w < workloads->len; w++) {
        const WorkloadCharacteristics *workload = get_workload(workloads, w);
        escape_csv(file, workload->name);
        if (workload->instructions)
            fprintf(file, ",%" PRIu64 ",%" PRIu64, workload->instructions,
                    workload->collection_count);
        else
            fputs(",,", file);
        for (Characteristic i = 0; i < CHARACTERISTIC_COUNT; i++)
            fprintf(file, isnan(workload->values[i]) ? "," : ",%.6g", workload->values[i]);
        g_autoptr(GString) remarks = format_remarks(workloads, w);
        fputc(',', file);
        escape_csv(file, remarks->str);
        fputc('\n', file);
    }
    file_close(file, path);
}

void characterization_report(const GArray *workloads, const char *arm_name, const char *directory) {
    write_csv(workloads, directory);
    g_autoptr(PlotSet) plots = plot_set_create(IMAGE_SVG, "%s", directory);
    draw_figure(plots, workloads);
    plot_set_render(plots);
    g_autoptr(Document) document = document_create();
    document_add_title(document, "Characteristics of %u workload%s", workloads->len,
                       get_plural_suffix(workloads->len));
    add_table(document, workloads);
    add_definitions(document, arm_name);
    const PlotFile *file = plots->files->pdata[0];
    if (file->image)
        document_add_figure(document, file->caption, "%s", file->image);
    document_write_markdown(document, directory, BASE_NAME ".md");
    document_write_html(document, directory, BASE_NAME ".html");
    document_print(document);
    printf("\nWrote %s/" BASE_NAME ".html, with a CSV file and the plot beside it.\n", directory);
}
