/* Executes an experiment in an output directory, resuming from the rows that it already has. */
#pragma once

#include "analysis/config/experiment.h"
#include "analysis/results/journal.h"

/* All arms of one workload and seed are in the same shard. */
typedef struct {
    size_t number, count; /* `number` starts at 1 */
} Shard;

#define WHOLE_EXPERIMENT ((Shard){1, 1})

typedef struct {
    size_t total, reused, failed;
    size_t max_total; /* `total`, unless a sequential design may still add seeds */
} RunCounts;

/* Leaves the plan and exactly the plan's rows in `directory`, which the caller has locked. The
 * caller also checks that the counter is available. Experiments that share a `cache` share their
 * identical runs. `progress_label` names the progress bar.
 *
 * A sequential design (sequential.h) is executed stage by stage. A shard cannot see the other
 * shards' rows, so it executes its part of every stage, and merging replays the design. */
RunCounts scheduler_run_experiment(Experiment *experiment, const char *directory, Shard shard,
                                   ResultCache *cache, const char *progress_label);

/* Executes experiments whose rows only guide a search. They are stored in PROBES_FILE. */
typedef struct {
    ResultCache *cache;
    Journal *probes;
} ProbeSession;

ProbeSession probe_session_open(const char *directory);
void probe_session_close(ProbeSession *session);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProbeSession, probe_session_close)

/* Returns the rows of `experiment`, which must have a fixed number of seeds. */
GPtrArray *probe_session_run(ProbeSession *session, Experiment *experiment,
                             const char *progress_label);

/* Counts the runs without writing or executing anything. `directory` may be NULL. */
RunCounts scheduler_count_runs(Experiment *experiment, const char *directory, Shard shard);
