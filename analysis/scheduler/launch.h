/* A dry run or a local execution of an experiment, with its summary for the user. */
#pragma once

#include "analysis/scheduler/scheduler.h"
#include "analysis/support/error.h"

/* Prints the runs that the experiment needs. `directory` may be NULL. */
void print_dry_run(Experiment *experiment, const char *directory, Shard shard,
                   size_t slurm_shard_count);

/* scheduler_run_experiment() with a cache of its own. It prints how many runs were reused and, for
 * one of several shards, a summary. Returns EXIT_FAILED if a run failed. */
ExitCode launch_locally(Experiment *experiment, const char *directory, Shard shard);
