/* Tuning: a search on some workloads and seeds, and then an experiment that compares its best
 * candidates with the baseline on the other workloads and on other seeds. */
#pragma once

#include "analysis/config/config_node.h"
#include "analysis/support/memory.h"

typedef struct {
    /* The last of `arms` is tuned, and the first is the baseline. `seeds` applies to the held-out
     * runs. */
    const ConfigNode *keys;
    StringList variations;  /* see search_space_create() */
    uint64_t max_run_count; /* of the search and the held-out runs; 0 for the default */
    const char *directory;
    bool is_dry_run;
} Tuning;

/* Leaves the held-out experiment in `tuning->directory`, and returns true. Returns false after a
 * dry run, and if no candidate beats the baseline. Exits if no candidate meets the rule. */
bool tuning_run(const Tuning *tuning);
