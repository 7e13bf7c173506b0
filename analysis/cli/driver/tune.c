/* gclab tune: searches a strategy's options. */
#include "analysis/cli/commands.h"
#include "analysis/cli/driver/experiment_options.h"
#include "analysis/report/report.h"
#include "analysis/tuning/tuning.h"

static ExitCode execute_tune(int argc, char **argv) {
    g_autoptr(ConfigNode) keys = config_create(CONFIG_MAP, NULL, NULL);
    Tuning tuning = {.keys = keys};
    AUTO_STRING_LIST variations = {};
    const CliOption options[] = {
        {"vary", "OPTION[=VALUE,...]",
         "an option to search, with its values or a range around its current one (default: every "
         "option that SPEC does not set)",
         .list = &variations},
        {"max-runs", "N", "the limit on all runs (default: enough for 100 candidates)",
         .number = &tuning.max_run_count, .min = 1, .max = EXPERIMENT_MAX_RUNS},
        OUTPUT_OPTION(&tuning.directory),
        DRY_RUN_OPTION(&tuning.is_dry_run),
        {},
    };
    config_put_text(keys, "seeds", "30");
    AUTO_STRING_LIST operands = experiment_options_parse(
        &command_tune, options, KEYS_PROGRAM | KEYS_SEEDS | KEYS_MEASUREMENT | KEYS_LIMITS, argc,
        argv, keys);
    size_t arm_count = config_get_length(config_get(keys, "arms"));
    if (arm_count < 1 || arm_count > 2)
        exit_with_usage_error(&command_tune,
                              "name the strategy with --gc, after at most one baseline");
    if (config_get(keys, "control"))
        exit_with_usage_error(&command_tune, "--control does not apply to tuning");
    if (!tuning.directory && !tuning.is_dry_run)
        exit_with_usage_error(&command_tune, "the output directory is missing; pass -o DIR");
    experiment_options_put_workloads(keys, operands);
    tuning.variations = variations;
    return tuning_run(&tuning) ? report_generate(tuning.directory, true) : EXIT_OK;
}

const Command command_tune = {
    .name = "tune",
    .usage = "[--gc BASELINE] --gc SPEC -o DIR [WORKLOAD | FILE.js]...",
    .description =
        "Searches the options of SPEC for the fewest instructions that meet the --rule, or without "
        "a rule for the Pareto front of instructions and peak memory; --metrics names other "
        "objectives. A third of the programs are held out. The report compares the best "
        "candidates with the baseline, which is SPEC itself unless another is given, on those "
        "programs alone and on 30 new seeds (--runs). The same command resumes.",
    .example = "gclab tune --gc frontier --rule 'peak_pages_bytes < +0%' -o out @gc\n"
               "gclab tune --gc minor --vary growth --vary min-growth=256K,1M,4M -o front",
    .main = execute_tune,
};
