/* gclab characterize: the statistics that say how each workload stresses a collector. */
#include "analysis/cli/commands.h"
#include "analysis/cli/driver/experiment_options.h"
#include "analysis/report/characterization.h"
#include "analysis/scheduler/characterization.h"
#include "strategies/list.h"

static ExitCode execute_characterize(int argc, char **argv) {
    const char *directory = NULL, *spec = DEFAULT_STRATEGY_NAME;
    const CliOption options[] = {
        {"gc", "SPEC",
         "the strategy for the minheap and the costs (default: " DEFAULT_STRATEGY_NAME ")",
         .text = &spec},
        OUTPUT_OPTION(&directory),
        {},
    };
    g_autoptr(ConfigNode) keys = config_create(CONFIG_MAP, NULL, NULL);
    config_put_text(keys, "time-limit", "600");
    AUTO_STRING_LIST operands =
        experiment_options_parse(&command_characterize, options, KEYS_LIMITS, argc, argv, keys);
    if (!directory)
        exit_with_usage_error(&command_characterize,
                              "the output directory is missing; pass -o DIR");
    experiment_options_put_workloads(keys, operands);
    config_put_text(keys, "arms", "%s", spec);
    config_put_text(keys, "seeds", "1");
    g_autoptr(Experiment) experiment = experiment_create(keys);
    lock_output_directory(directory, DIRECTORY_RESULTS);
    g_autoptr(GArray) workloads = characterization_measure(experiment, directory);
    characterization_report(workloads, spec, directory);
    for (size_t i = 0; i < workloads->len; i++)
        if (g_array_index(workloads, WorkloadCharacteristics, i).error)
            return EXIT_FAILED;
    return EXIT_OK;
}

const Command command_characterize = {
    .name = "characterize",
    .usage = "-o DIR [WORKLOAD | FILE.js]...",
    .description =
        "Gives each workload's allocation rate, live size, minheap, survival, cell sizes, stores, "
        "the collector's share and the cost of a tight heap, as one table and one plot. It points "
        "out programs that hardly collect, and ones that nearly duplicate each other. Each "
        "workload runs about 15 times, for at most 600 seconds each unless --time-limit is given.",
    .example = "gclab characterize -o out @npm",
    .main = execute_characterize,
};
