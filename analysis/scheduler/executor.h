/* Obtains the rows of an experiment's runs: from the result cache if it has the same `run_id`, and
 * otherwise from new engine processes. */
#pragma once

#include "analysis/results/journal.h"
#include "analysis/scheduler/timeouts.h"

/* The rows of the calibration runs and of the minheap searches. */
#define PROBES_FILE "probes.jsonl"

typedef struct {
    Experiment *experiment; /* borrowed */
    ResultCache *cache;     /* borrowed */
    TimeoutTracker *timeouts;
    Journal *probes; /* PROBES_FILE, or NULL if there is no output directory */
} Executor;

/* Adds the rows of PROBES_FILE to `cache`. `directory` may be NULL. */
Executor executor_make(Experiment *experiment, ResultCache *cache, const char *directory);
void executor_clear(Executor *executor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Executor, executor_clear)

/* Sets the `row` or the `counted_row` of each Run in `runs` that has a reusable row in the cache.
 */
void executor_load_cached_runs(const Executor *executor, GArray *runs);

/* Finishes the runs that `queue` points to, starting them in order, and appends their rows to
 * `journal` unless it is NULL. A run that fails or is skipped also gets a row. Exits if it is
 * interrupted, or if the runs cannot be started. */
void executor_run_queue(const Executor *executor, GPtrArray *queue, Journal *journal,
                        const char *progress_label);

/* Finishes each Run in `runs`, from the cache if possible. New rows go to PROBES_FILE. */
void executor_run_probes(const Executor *executor, GArray *runs, const char *progress_label);
