/* gclab experiment: an experiment that is defined in a YAML file. */
#include "analysis/cli/commands.h"
#include "analysis/cli/driver/experiment_options.h"

static ExitCode execute_experiment(int argc, char **argv) {
    ExperimentOptions options = {};
    bool is_quick = false;
    const CliOption command_options[] = {
        {"quick", NULL, "a smoke test, with 3 seeds and the file's 'quick' keys",
         .flag = &is_quick},
        EXPERIMENT_OPTIONS(options),
        {},
    };
    g_autoptr(ConfigNode) overrides = config_create(CONFIG_MAP, NULL, NULL);
    AUTO_STRING_LIST operands = experiment_options_parse(
        &command_experiment, command_options, KEYS_SEEDS | KEYS_LIMITS, argc, argv, overrides);
    if (operands.count != 1)
        exit_with_usage_error(&command_experiment, "name one experiment file");
    g_autoptr(ConfigNode) keys = experiment_load_config(operands.items[0], is_quick);
    config_put_all(keys, overrides);
    return experiment_options_execute(&command_experiment, &options, keys, argv);
}

const Command command_experiment = {
    .name = "experiment",
    .usage = "FILE.yaml -o DIR",
    .description =
        "Runs the arms, workloads and seeds that the file lists, and judges them by its rule. An "
        "option overrides the file's key. After an interruption, or with more seeds, the same "
        "command makes only the runs that DIR lacks. The smallest file is:\n\n"
        "  arms: [minor, cards]\n"
        "  workloads: [props, json]",
    .example = "gclab experiment ablation.yaml --dry-run\n"
               "gclab experiment ablation.yaml -o out",
    .main = execute_experiment,
};
