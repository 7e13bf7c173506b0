/* Converts a command line to an experiment's keys, and passes the experiment to the scheduler. */
#include "analysis/cli/driver/experiment_options.h"

#include "analysis/engine/counter/counter.h"
#include "analysis/report/report.h"
#include "analysis/scheduler/launch.h"
#include "analysis/scheduler/slurm.h"

typedef enum { ARITY_ONE, ARITY_REPEATED, ARITY_COMMA_LIST } Arity;

/* An option that sets `key`. The last four members are those of CliOption. */
typedef struct {
    KeyGroups group;
    const char *key;
    Arity arity;
    const char *name, *argument, *help;
    char letter;
} KeyOption;

// clang-format off
static const KeyOption key_options[] = {
    {KEYS_PROGRAM, "arms", ARITY_REPEATED, "gc", "SPEC",
     .help = "an arm: a strategy or a C file, with its options, as in cards,card-size=256"},
    {KEYS_SEEDS, "seeds", ARITY_ONE, "runs", "N", .help = "a fixed number of seeds"},
    {KEYS_SEEDS, "first-seed", ARITY_ONE, "first-seed", "N", .help = "where the seeds start"},
    {KEYS_PROGRAM | KEYS_SEEDS, "profile", ARITY_ONE, "profile", "PROFILE",
     .help = PROFILE_OPTION_HELP},
    {KEYS_PROGRAM, "perturbation", ARITY_ONE, "perturb", "KIND",
     .help = "scaled (default), wide or pad"},
    {KEYS_PROGRAM, "prelude", ARITY_ONE, "prelude", "FILE.js",
     .help = "run this and seal the heap first"},
    {KEYS_PROGRAM, "padding", ARITY_ONE, "padding", "SIZE", .help = "add this much to each object"},
    {KEYS_PROGRAM, "expect-out-of-memory", ARITY_ONE, "expect-out-of-memory",
     .help = "measure runs that catch an out-of-memory error"},
    {KEYS_MEASUREMENT, "cap", ARITY_ONE, "cap", "SIZE", .help = "limit the arena"},
    {KEYS_MEASUREMENT, "heap", ARITY_ONE, "heap", "SIZE",
     .help = "a fixed budget for all of the heap"},
    {KEYS_MEASUREMENT, "heap-factors", ARITY_COMMA_LIST, "heap-factors", "X,...",
     .help = "sweep budgets of these multiples of the baseline's minheap"},
    {KEYS_MEASUREMENT, "counter", ARITY_ONE, "counter", "KIND",
     .help = "exact, pmu, callgrind or none"},
    {KEYS_MEASUREMENT, "cache", ARITY_ONE, "cache", "L1,LL", .help = CACHE_HELP},
    {KEYS_MEASUREMENT, "events", ARITY_ONE, "events", "EVENT,...", .help = EVENTS_HELP},
    {KEYS_MEASUREMENT, "fault-prices", ARITY_ONE, "fault-prices", "SMALL,HUGE",
     .help = FAULT_PRICES_HELP},
    {KEYS_MEASUREMENT, "timing", ARITY_ONE, "timing", "on|off",
     .help = "repeat each run uncounted, for time and RSS (default on)"},
    {KEYS_MEASUREMENT, "metrics", ARITY_COMMA_LIST, "metrics", "FIELD,...",
     .help = "the fields to compare"},
    {KEYS_MEASUREMENT, "margin", ARITY_ONE, "margin", "PERCENT",
     .help = "smaller changes count as equivalent (default 1%)"},
    {KEYS_MEASUREMENT, "rule", ARITY_REPEATED, "rule", "CONDITION",
     .help = "accept an arm only if this holds, as in 'instructions < -2%'"},
    {KEYS_MEASUREMENT, "control", ARITY_ONE, "control",
     .help = "add the baseline again, on other seeds, as an A/A control"},
    {KEYS_LIMITS, "jobs", ARITY_ONE, "jobs", "N", "concurrent runs (default: one per core)", 'j'},
    {KEYS_LIMITS, "time-limit", ARITY_ONE, "time-limit", "SECONDS",
     .help = "for each run (default 60)"},
    {KEYS_LIMITS, "memory", ARITY_ONE, "memory", "SIZE",
     .help = "for all runs together (default: 3/4 of what is available)"},
};
// clang-format on

static void put_option(ConfigNode *keys, const KeyOption *option, StringList arguments) {
    g_autoptr(ConfigNode) list = config_create(CONFIG_LIST, option->key, NULL);
    list->option = g_intern_string(format_fixed_string("--%s", option->name).text);
    const char *separators = option->arity == ARITY_COMMA_LIST ? "," : "";
    for (size_t i = 0; i < arguments.count; i++) {
        g_autofree char *argument = g_strdup(arguments.items[i]);
        for (char *cursor = argument, *text; (text = strsep(&cursor, separators));) {
            ConfigNode *value = config_create(CONFIG_TEXT, option->key, text + strspn(text, " "));
            value->option = list->option;
            g_ptr_array_add(list->children, value);
        }
    }
    config_put(keys,
               option->arity == ARITY_ONE ? config_get_item(list, arguments.count - 1) : list);
}

StringList experiment_options_parse(const Command *command, const CliOption *command_options,
                                    KeyGroups groups, int argc, char **argv, ConfigNode *keys) {
    StringList arguments[COUNT_OF(key_options)] = {};
    bool flags[COUNT_OF(key_options)] = {};
    g_autoptr(GArray) options = g_array_new(true, false, sizeof(CliOption));
    for (size_t i = 0; i < COUNT_OF(key_options); i++) {
        const KeyOption *key = &key_options[i];
        CliOption option = {key->name,
                            key->argument,
                            key->help,
                            key->letter,
                            .flag = key->argument ? NULL : &flags[i],
                            .list = key->argument ? &arguments[i] : NULL};
        if (groups & key->group)
            g_array_append_val(options, option);
    }
    for (; command_options->name; command_options++)
        g_array_append_vals(options, command_options, 1);

    StringList operands = options_parse(command, &g_array_index(options, CliOption, 0), argc, argv);
    for (size_t i = 0; i < COUNT_OF(key_options); i++) {
        if (flags[i])
            string_list_append(&arguments[i], "true");
        if (arguments[i].count > 0)
            put_option(keys, &key_options[i], arguments[i]);
        string_list_clear(&arguments[i]);
    }
    return operands;
}

void experiment_options_put_workloads(ConfigNode *keys, StringList operands) {
    static const char *defaults[] = {"props", "pi-like", "strbuild", "json", "splay"};
    if (operands.count == 0)
        operands = (StringList){defaults, COUNT_OF(defaults)};
    config_put_list(keys, "workloads", operands);
}

static Shard parse_shard(const Command *command, const char *text) {
    if (!text)
        return WHOLE_EXPERIMENT;
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    uint64_t number, count;
    if (g_strv_length(parts) != 2 || !parse_integer(parts[0], &number) ||
        !parse_integer(parts[1], &count) || number < 1 || number > count)
        exit_with_usage_error(command, "--shard takes K/N, with K from 1 to N, not '%s'", text);
    return (Shard){number, count};
}

ExitCode experiment_options_execute(const Command *command, ExperimentOptions *options,
                                    const ConfigNode *keys, char **argv) {
    AUTO_STRING_LIST sbatch_options = options->sbatch_options;
    const char *directory = options->output_directory;
    Shard shard = parse_shard(command, options->shard);
    if (sbatch_options.count > 0 && !options->slurm_shard_count)
        exit_with_usage_error(command, "--sbatch needs --slurm");
    g_autoptr(Experiment) experiment = experiment_create(keys);
    if (options->is_dry_run) {
        print_dry_run(experiment, directory, shard, options->slurm_shard_count);
        return EXIT_OK;
    }
    if (!directory)
        exit_with_usage_error(command, "the output directory is missing; pass -o DIR");
    lock_output_directory(directory, DIRECTORY_RESULTS);
    /* A Slurm task gets both --slurm and --shard. */
    if (options->slurm_shard_count && !options->shard) {
        slurm_run_job(&(SlurmJob){argv, options->slurm_shard_count, sbatch_options}, directory);
        return report_generate(directory, true);
    }
    counter_require_available(experiment->counter);
    ExitCode code = launch_locally(experiment, directory, shard);
    return shard.count > 1 ? code : report_generate(directory, true);
}
