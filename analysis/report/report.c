/* Assembles a report from its sections. Both forms start with a sentence on each arm. The detailed
 * verdicts follow it on a page, and come last on a terminal, where the end stays visible. */
#include "analysis/report/report.h"

#include "analysis/comparison/rule_result.h"
#include "analysis/report/csv.h"
#include "analysis/report/plots/plots.h"
#include "analysis/report/sections/sections.h"
#include "analysis/support/files.h"

ResultSet *report_load_results(const char *path) {
    char *error;
    ResultSet *results = result_set_load(path, &error);
    if (!results)
        exit_with_error(EXIT_USAGE, "%s", error);
    if (!rule_validate(&results->plan, &error))
        exit_with_error(EXIT_USAGE, "%s/" PLAN_FILE ": %s",
                        g_path_get_dirname(result_file_resolve_path(path)), error);
    return results;
}

static void add_title(Document *document, const ExperimentPlan *plan) {
    if (plan->title || plan->arm_count == 1)
        document_add_title(document, "%s", plan->title ?: plan->arms[0].name);
    else if (plan->arm_count == 2)
        document_add_title(document, "%s against %s", plan->arms[1].name, plan->arms[0].name);
    else
        document_add_title(document, "%zu arms against %s", plan->arm_count - 1,
                           plan->arms[0].name);
    if (plan->question)
        document_add_paragraph(document, "%s", plan->question);
}

void report_print(const ComparisonSet *set, uint64_t budget_bytes) {
    const ResultSet *results = set->results;
    g_autoptr(Document) document = document_create();
    if (results->plan.title || results->plan.question)
        add_title(document, &results->plan);
    section_add_summary(document, set);
    section_add_ratios(document, set, false);
    section_add_metric_verdicts(document, set, false);
    section_add_peaks(document, results);
    section_add_budget(document, results, budget_bytes);
    section_add_notes(document, set);
    section_add_verdicts(document, set);
    document_print(document);
    fflush(stdout);
}

/* Shows the plot files with indices in [first, end). */
static void add_figures(Document *document, const char *heading, const PlotSet *plots, size_t first,
                        size_t end) {
    if (first < end)
        document_add_heading(document, "%s", heading);
    for (size_t i = first; i < end; i++) {
        const PlotFile *file = plots->files->pdata[i];
        if (file->image)
            document_add_figure(document, file->caption, PLOTS_DIRECTORY "/%s", file->image);
        else
            document_add_text(document, ELEMENT_ITEM, STYLE_DIM,
                              "Not drawn: " PLOTS_DIRECTORY "/%s.gp", file->name);
    }
}

static void write_pages(const ComparisonSet *set, uint64_t budget_bytes, const char *directory) {
    const ResultSet *results = set->results;
    g_autoptr(Overheads) overheads = overheads_create(results);
    g_autoptr(PlotSet) plots = plot_set_create(IMAGE_SVG, "%s/" PLOTS_DIRECTORY, directory);
    size_t ends[PLOT_LIMIT]; /* the index after the last plot file of each kind */
    for (PlotKind kind = 0; kind < PLOT_LIMIT; kind++) {
        plot_add_figures(kind, &(PlotContext){plots, results, set, overheads, NULL});
        ends[kind] = plots->files->len;
    }
    plot_set_remove_stale_files(plots);
    plot_set_render(plots);

    g_autoptr(Document) page = document_create();
    add_title(page, &results->plan);
    add_figures(page, "The effect of each option", plots, 0, ends[PLOT_CURVES]);
    if (ends[PLOT_CURVES] > 0 && plan_get_heap_count(&results->plan) == 1)
        document_add_heading(page, "Each arm");
    section_add_summary(page, set);
    section_add_verdicts(page, set);
    section_add_notes(page, set);
    add_figures(page, "Overview", plots, ends[PLOT_CURVES], ends[PLOT_SWEEPS]);
    section_add_ratios(page, set, true);
    section_add_metric_verdicts(page, set, true);
    section_add_peaks(page, results);
    section_add_budget(page, results, budget_bytes);
    add_figures(page, "Distributions", plots, ends[PLOT_SWEEPS], ends[PLOT_DISTRIBUTIONS]);
    section_add_modes(page, results);
    section_add_pairs(page, set);
    section_add_overheads(page, overheads);
    add_figures(page, "Phases", plots, ends[PLOT_DISTRIBUTIONS], ends[PLOT_PHASES]);
    section_add_pauses(page, results);
    add_figures(page, "Pause lengths", plots, ends[PLOT_PHASES], ends[PLOT_PAUSES]);
    add_figures(page, "Mutator utilisation", plots, ends[PLOT_PAUSES], ends[PLOT_BMU]);
    section_add_method(page, set);
    document_write_markdown(page, directory, "report.md");
    document_write_html(page, directory, "report.html");
}

void report_write(const ComparisonSet *set, uint64_t budget_bytes, const char *directory) {
    if (!set->results->plan.compares_builds) {
        g_autofree char *path = g_build_filename(directory, "results.csv", NULL);
        FILE *file = file_create(path);
        csv_write_runs(set->results, file);
        file_close(file, path);
    }
    g_autofree char *path = g_build_filename(directory, "comparisons.csv", NULL);
    FILE *file = file_create(path);
    csv_write_comparisons(set, file);
    file_close(file, path);
    write_pages(set, budget_bytes, directory);
}

void report_print_paths(const char *directory) {
    g_autofree char *page = g_build_filename(directory, "report.html", NULL);
    g_autofree char *plots = g_build_filename(directory, PLOTS_DIRECTORY, NULL);
    printf("\nReport: %s\nPlots:  %s/\n", page, plots);
}

/* The files are written first, so that SIGPIPE on standard output cannot prevent them. */
ExitCode report_generate(const char *directory, bool should_print) {
    g_autoptr(ResultSet) results = report_load_results(directory);
    g_autoptr(ComparisonSet) set = comparison_set_create(results);
    report_write(set, 0, directory);
    if (should_print) {
        report_print(set, 0);
        report_print_paths(directory);
    }
    return comparison_set_has_failure(set) ? EXIT_FAILED : EXIT_OK;
}
