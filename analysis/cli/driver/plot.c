/* gclab plot: draws plots from stored rows. */
#include "analysis/cli/commands.h"
#include "analysis/cli/driver/report_options.h"
#include "analysis/report/plots/plots.h"
#include "analysis/report/report.h"

static ExitCode execute_plot(int argc, char **argv) {
    ImageFormat format = IMAGE_SVG;
    const char *output_directory = NULL, *metric = NULL;
    const CliOption options[] = {
        {"output", "DIR", "write the plots into DIR/plots; the default is the input directory", 'o',
         .text = &output_directory},
        {"format", "FORMAT", "svg (the default), pdf or png", .choice = &format,
         .choices = image_format_names},
        {"metric", "FIELD", "what curves, distributions and sweeps show", .text = &metric},
        {},
    };
    AUTO_STRING_LIST operands = options_parse(&command_plot, options, argc, argv);
    if (operands.count == 0)
        exit_with_usage_error(&command_plot, "give an output directory or a result file");
    const char *input_path = operands.items[0];
    bool is_selected[PLOT_LIMIT] = {};
    for (size_t i = 1; i < operands.count; i++)
        is_selected[options_find_choice(&command_plot, "plot", operands.items[i], plot_names)] =
            true;

    g_autoptr(ResultSet) results = report_load_results(input_path);
    if (metric)
        metric = report_options_resolve_metric(results, metric);
    output_directory = report_options_resolve_output(input_path, output_directory);
    if (!output_directory)
        exit_with_usage_error(&command_plot,
                              "%s is not an output directory; pass one for the plots with -o",
                              input_path);

    g_autoptr(PlotSet) plots = plot_set_create(format, "%s/" PLOTS_DIRECTORY, output_directory);
    g_autoptr(ComparisonSet) comparisons = comparison_set_create(results);
    g_autoptr(Overheads) overheads = overheads_create(results);
    for (PlotKind kind = 0; kind < PLOT_LIMIT; kind++)
        if (operands.count == 1 || is_selected[kind])
            plot_add_figures(kind, &(PlotContext){plots, results, comparisons, overheads, metric});
    if (plots->files->len == 0)
        exit_with_error(EXIT_FAILED, "%s has nothing to draw the requested plots from", input_path);
    bool has_all_images = plot_set_render(plots);
    for (size_t i = 0; i < plots->files->len; i++) {
        const PlotFile *file = plots->files->pdata[i];
        printf("%s/%s.%s\n", plots->directory, file->name,
               file->image ? image_format_names[format] : "gp");
    }
    return has_all_images ? EXIT_OK : EXIT_FAILED;
}

const Command command_plot = {
    .name = "plot",
    .usage = "DIR | FILE.jsonl [PLOT]...",
    .description =
        "Reads stored rows and runs nothing. A PLOT is curves, ratios, pareto, sweeps, "
        "distributions, "
        "phases, pauses or bmu; the default is every plot for which the rows have data. Each image "
        "is "
        "written with its gnuplot script and its data, which has the replay command of each point.",
    .example = "gclab plot results --format pdf\n"
               "gclab plot results distributions --metric instructions_gc",
    .main = execute_plot,
};
