/* The explanation's page, and its sections on memory. */
#include "analysis/report/explain/explanation.h"

#include "analysis/report/explain/findings.h"

#include <math.h>

enum { MAX_TIMELINE_ROWS = 12 };

static void add_figure(const PlotSet *plots, const char *name, Document *document) {
    for (size_t i = 0; i < plots->files->len; i++) {
        const PlotFile *file = plots->files->pdata[i];
        if (file->image && g_str_equal(file->name, name))
            document_add_figure(document, file->caption, "%s", file->image);
    }
}

/* The bytes of one of PEAK_PARTS or, if `key` is NULL, of the whole peak. */
static uint64_t get_peak_bytes(const Row *run, const char *key) {
    return key ? get_json_integer(get_finding(run, "anatomy"), key)
               : row_get_integer(run, "peak_pages_bytes");
}

static void add_peak(const Row *run, const Row *other, Document *document) {
#define PART(key, label, description) {#key, label, description},
    static const struct {
        const char *key, *label, *description;
    } parts[] = {PEAK_PARTS(PART){NULL, "peak", "peak_pages_bytes"}};
#undef PART
    uint64_t peak = get_peak_bytes(run, NULL);
    uint64_t allocated = get_json_integer(get_finding(run, "anatomy"), "allocated");
    document_add_heading(document, "The peak: %s, after %s of allocation", format_size(peak).text,
                         format_size(allocated).text);
    document_add_table(document, other ? "lrrrl" : "lrrl");
    document_add_cells(document, "part", "size", "share", other ? "other run" : NULL, "");
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        uint64_t bytes = get_peak_bytes(run, parts[i].key);
        document_add_cells(document, parts[i].label, format_size(bytes).text,
                           format_percentage(bytes, peak).text);
        if (other)
            document_add_cells(document, format_size(get_peak_bytes(other, parts[i].key)).text);
        document_add_cells(document, parts[i].description);
    }
    document_add_paragraph(document,
                           "Loading and compiling held up to %s (peak_startup_bytes). The "
                           "compiler's scratch memory is not part of the peak above.",
                           format_size(row_get_integer(run, "peak_startup_bytes")).text);
}

static void add_collection_table(const char *columns, Document *document) {
    document_add_table(document, columns);
    document_add_cells(document, "", "kind", "at safepoint", "allocated", "used", "kept", "arena");
}

static void add_collection_row(const char *label, const json_t *collections, size_t index,
                               Document *document) {
    if (index >= json_array_size(collections)) {
        document_add_cells(document, label, "none", "-", "-", "-", "-", "-");
        return;
    }
    document_add_cells(document, label,
                       json_string_value(get_entry(collections, index, COLLECTION_KIND)),
                       format_count(get_entry_integer(collections, index, COLLECTION_FUEL)).text);
    for (size_t column = COLLECTION_ALLOCATED; column <= COLLECTION_CAPACITY_BEFORE; column++)
        document_add_cells(document,
                           format_size(get_entry_integer(collections, index, column)).text);
}

static void add_timeline(const Row *run, Document *document) {
    const json_t *collections = get_finding(run, "collections");
    size_t count = json_array_size(collections), row_count = size_min(count, MAX_TIMELINE_ROWS);
    document_add_heading(document,
                         "The heap over time: %s allocated, %s minor and %s full collections",
                         format_size(row_get_integer(run, "allocated_bytes")).text,
                         format_count(row_get_integer(run, "collections_minor")).text,
                         format_count(row_get_integer(run, "collections_full")).text);
    add_collection_table("rlrrrrr", document);
    for (size_t row = 0; row < row_count; row++) {
        size_t index = row ? row * (count - 1) / (row_count - 1) : 0;
        add_collection_row(format_count(index + 1).text, collections, index, document);
    }
}

static void add_pauses(const Row *run, Document *document) {
    if (row_is_null(run, "longest_pause_instructions"))
        return;
    uint64_t count = row_get_integer(run, "pauses");
    document_add_heading(document, "Pauses");
    document_add_paragraph(document,
                           "%s pause%s. In instructions, the median is %s, the p99 %s and the "
                           "longest %s.",
                           format_count(count).text, get_plural_suffix(count),
                           format_count(row_get_integer(run, "pause_p50_instructions")).text,
                           format_count(row_get_integer(run, "pause_p99_instructions")).text,
                           format_count(row_get_integer(run, "longest_pause_instructions")).text);
}

static bool has_any_difference(const json_t *a, const json_t *b, size_t index) {
    return !json_equal(json_array_get(a, index), json_array_get(b, index));
}

/* Ballast changes every size slightly, starting at the first collection. */
static bool has_large_difference(const json_t *a, const json_t *b, size_t index) {
    uint64_t a_capacity = get_entry_integer(a, index, COLLECTION_CAPACITY_BEFORE);
    uint64_t b_capacity = get_entry_integer(b, index, COLLECTION_CAPACITY_BEFORE);
    return 10 * size_max(a_capacity, b_capacity) > 12 * size_min(a_capacity, b_capacity) ||
           !json_equal(get_entry(a, index, COLLECTION_KIND), get_entry(b, index, COLLECTION_KIND));
}

/* Shows the first collection for which `has_difference` holds, and returns whether there is one. */
static bool add_first_difference(const Explanation *explanation, const char *description,
                                 bool (*has_difference)(const json_t *, const json_t *, size_t),
                                 Document *document) {
    const json_t *a = get_finding(explanation->run, "collections");
    const json_t *b = get_finding(explanation->other, "collections");
    for (size_t i = 0; i < size_max(json_array_size(a), json_array_size(b)); i++) {
        if (!has_difference(a, b, i))
            continue;
        document_add_paragraph(document, "They first %s at collection %zu.", description, i + 1);
        add_collection_table("llrrrrr", document);
        add_collection_row("this run", a, i, document);
        add_collection_row("other run", b, i, document);
        return true;
    }
    document_add_paragraph(document, "They never %s.", description);
    return false;
}

static void add_divergence(const Explanation *explanation, Document *document) {
    g_autofree char *label = format_run_label(explanation->other);
    document_add_heading(document, "Where it diverges from %s", label);
    if (add_first_difference(explanation, "differ in a collection's time, kind or sizes",
                             has_any_difference, document))
        add_first_difference(explanation, "differ in kind, or in arena by over a fifth",
                             has_large_difference, document);
}

static void add_cell_counts(const Row *run, const char *key, const char *grouping,
                            Document *document) {
    document_add_heading(document, "Cells at the peak, by %s", grouping);
    document_add_table(document, "lrrrrr");
    document_add_cells(document, grouping, "live cells", "live", "share", "dead cells", "dead");
    size_t index;
    const json_t *group;
    json_array_foreach(json_object_get(get_finding(run, "anatomy"), key), index, group) {
        uint64_t live_bytes = get_json_integer(group, "bytes");
        document_add_cells(document, get_json_text(group, "name"),
                           format_count(get_json_integer(group, "cells")).text,
                           format_size(live_bytes).text,
                           format_percentage(live_bytes, get_peak_bytes(run, "live")).text,
                           format_count(get_json_integer(group, "dead_cells")).text,
                           format_size(get_json_integer(group, "dead_bytes")).text);
    }
}

static void add_survival(const Row *run, Document *document) {
    static const char full_bar[] = "##############################";
    const json_t *survival = get_finding(run, "survival");
    const json_t *curve = json_object_get(survival, "curve");
    document_add_heading(document, "Survival, by bytes allocated since birth");
    if (!json_is_true(json_object_get(survival, "complete")))
        document_add_text(
            document, ELEMENT_PARAGRAPH, STYLE_WARNING,
            "This covers the run only as far as it gets on 1 GiB without collecting.");
    document_add_table(document, "rrl");
    document_add_cells(document, "age", "alive", "");
    for (size_t i = 0; i < json_array_size(curve); i += 2) {
        double fraction = json_number_value(get_entry(curve, i, 1));
        document_add_cells(document, format_size(get_entry_integer(curve, i, 0)).text);
        document_add_cell(document, STYLE_PLAIN, "%.1f%%", 100 * fraction);
        document_add_cell(document, STYLE_PLAIN, "%.*s",
                          (int)lround(fraction * (double)strlen(full_bar)), full_bar);
    }
}

Document *explanation_create_document(const Explanation *explanation, const PlotSet *plots) {
    const Row *run = explanation->run;
    Document *document = document_create();
    g_autofree char *label = format_run_label(run);
    document_add_title(document, "%s under %s", row_get_text(run, "workload"), label);
    document_add_text(document, ELEMENT_CODE, STYLE_DIM, "%s", row_get_text(run, "replay"));
    add_peak(run, explanation->other, document);
    add_timeline(run, document);
    add_figure(plots, "heap", document);
    add_pauses(run, document);
    add_figure(plots, "pauses", document);
    if (explanation->other)
        add_divergence(explanation, document);
    explanation_add_cost_sections(explanation, document);
    add_cell_counts(run, "kinds", "kind", document);
    add_cell_counts(run, "sizes", "size", document);
    add_survival(run, document);
    add_figure(plots, "survival", document);
    return document;
}
