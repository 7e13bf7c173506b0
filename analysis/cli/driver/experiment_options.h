/* The options of the commands that execute many runs. Most set a key of the experiment. */
#pragma once

#include "analysis/cli/options.h"
#include "analysis/config/experiment.h"

typedef enum {
    KEYS_LIMITS = 1,      /* jobs, time and memory */
    KEYS_SEEDS = 2,       /* their number and the first */
    KEYS_PROGRAM = 4,     /* what is run */
    KEYS_MEASUREMENT = 8, /* what is measured and how it is evaluated */
} KeyGroups;

/* Like options_parse(), with further options for the keys of `groups`. Those that were given are
 * put into the map `keys`. */
StringList experiment_options_parse(const Command *command, const CliOption *command_options,
                                    KeyGroups groups, int argc, char **argv, ConfigNode *keys);

/* Sets the key `workloads` to the operands or, if there are none, to the default workloads. */
void experiment_options_put_workloads(ConfigNode *keys, StringList operands);

#define OUTPUT_OPTION(pointer)                                                                     \
    {"output", "DIR", "the output directory; an existing one is resumed", 'o', .text = (pointer)}

#define DRY_RUN_OPTION(pointer) {"dry-run", NULL, "count the runs and stop", 'n', .flag = (pointer)}

/* Where and how `compare` and `experiment` execute their runs. */
typedef struct {
    const char *output_directory, *shard;
    bool is_dry_run;
    uint64_t slurm_shard_count;
    StringList sbatch_options;
} ExperimentOptions;

enum { MAX_SLURM_SHARDS = 10000 };

// clang-format off
#define EXPERIMENT_OPTIONS(options)                                                                \
    OUTPUT_OPTION(&(options).output_directory),                                                    \
    DRY_RUN_OPTION(&(options).is_dry_run),                                                         \
    {"shard", "K/N", "run only the Kth of N shards, for 'gclab merge'", .text = &(options).shard}, \
    {"slurm", "N", "run N shards as a Slurm job array, wait and merge them",                       \
     .number = &(options).slurm_shard_count, .min = 1, .max = MAX_SLURM_SHARDS},                   \
    {"sbatch", "OPTION", "pass an option such as --partition=long to sbatch",                      \
     .list = &(options).sbatch_options}
// clang-format on

/* Passes the experiment in `keys` to the scheduler, then reports it. Frees the list in `options`.
 */
ExitCode experiment_options_execute(const Command *command, ExperimentOptions *options,
                                    const ConfigNode *keys, char **argv);
