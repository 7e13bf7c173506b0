/* gclab compare: an experiment that is defined on the command line. */
#include "analysis/cli/commands.h"
#include "analysis/cli/driver/experiment_options.h"

static ExitCode execute_compare(int argc, char **argv) {
    ExperimentOptions options = {};
    g_autoptr(ConfigNode) keys = config_create(CONFIG_MAP, NULL, NULL);
    config_put_text(keys, "timing", "on");
    AUTO_STRING_LIST operands = experiment_options_parse(
        &command_compare, (CliOption[]){EXPERIMENT_OPTIONS(options), {}},
        KEYS_PROGRAM | KEYS_SEEDS | KEYS_MEASUREMENT | KEYS_LIMITS, argc, argv, keys);
    if (!config_get(keys, "arms"))
        exit_with_usage_error(&command_compare, "name the strategies to compare, each with --gc");
    experiment_options_put_workloads(keys, operands);
    return experiment_options_execute(&command_compare, &options, keys, argv);
}

const Command command_compare = {
    .name = "compare",
    .usage = "--gc SPEC --gc SPEC... -o DIR [WORKLOAD | FILE.js]...",
    .description =
        "Runs each arm on each workload with the same seeds, and prints its ratios to the first "
        "arm, with 95% intervals. Unless --runs is given, there are 30 seeds, then 60 and 100 "
        "where a verdict is open. DIR gets every run's row, a report and plots. Without a "
        "workload, it runs props, pi-like, strbuild, json and splay.",
    .example = "gclab compare --gc minor --gc cards --gc aging -o out\n"
               "gclab compare --gc minor --gc immix --heap-factors 1.5,2,4 -o sweep my-script.js",
    .main = execute_compare,
};
