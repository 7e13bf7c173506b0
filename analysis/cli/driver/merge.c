/* gclab merge: joins the shards of an experiment in one output directory. */
#include "analysis/scheduler/merge.h"
#include "analysis/cli/commands.h"
#include "analysis/report/report.h"
#include "analysis/support/text.h"

static ExitCode execute_merge(int argc, char **argv) {
    const char *output = NULL;
    const CliOption options[] = {{"output", "DIR", "the output directory", 'o', .text = &output},
                                 {}};
    AUTO_STRING_LIST inputs = options_parse(&command_merge, options, argc, argv);
    if (inputs.count == 0 || !output)
        exit_with_usage_error(&command_merge,
                              "name the shards' directories, and the output directory with -o");
    lock_output_directory(output, DIRECTORY_RESULTS);
    size_t missing_count = merge_results(inputs.items, inputs.count, output);
    if (missing_count > 0)
        print_warning("%s runs are in none of the inputs", format_count(missing_count).text);
    return report_generate(output, true);
}

const Command command_merge = {
    .name = "merge",
    .usage = "SHARD... -o DIR",
    .description =
        "Joins output directories or result files of one experiment, and reports the whole. "
        "A run that is in several is kept once. It fails if one run has two different "
        "results; time, RSS and hardware counts may differ.",
    .example = "gclab merge shards/1 shards/2 -o out",
    .main = execute_merge,
};
