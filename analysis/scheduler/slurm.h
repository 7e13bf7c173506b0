/* Runs an experiment's shards as a Slurm job array. */
#pragma once

#include "analysis/support/memory.h"

typedef struct {
    char **argv; /* the gclab command from its name on; each task adds --shard and -o */
    size_t shard_count;
    StringList sbatch_options;
} SlurmJob;

/* Submits the job, waits for it and merges the shards into `directory`, which the caller has
 * locked. Exits if any run is then missing. An interruption cancels the job. */
void slurm_run_job(const SlurmJob *job, const char *directory);
