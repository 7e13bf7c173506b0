/* One instrumented run of a program within a job. A fault that the verifier finds fails the job. */
#pragma once

#include "analysis/engine/execute.h"
#include "gc/concurrent.h"

enum { GRAPH_HASH_HISTORY_LENGTH = 16 };

typedef struct {
    const Arm *arm;
    const Workload *program;
    uint64_t stress, cap, budget, slice;
    uint64_t verified_pause_count; /* from the first pause on */
    uint64_t failed_allocation;    /* the host allocation to fail, from 1; 0 for none */
    bool fails_in_pauses; /* fails each pause's first host allocation, then its second, and so on */
    HeapChecks checks;
    ConcurrentSchedule schedule;
    uint64_t jitter_seed;
    /* These three apply at the end of a slice. */
    bool restore, seal;
    uint64_t hash_interval; /* the graph is hashed after every so many slices; 0 for never */
} CheckRun;

typedef struct {
    RunStatus status;
    char error[256];
    uint64_t fuel, allocated_bytes, output_hash, graph_hash, image_hash;
    uint64_t graph_hash_history[GRAPH_HASH_HISTORY_LENGTH]; /* after the first slices, or 0 */
    HeapCounters counters;
    uint64_t automatic_collection_count; /* those that the program did not request */
    uint64_t host_allocation_count, concurrent_task_count;
    uint64_t max_used_bytes, max_live_bytes; /* in the arena, before and after a pause */
    uint64_t max_host_bytes;                 /* without the VM's scratch blocks */
    bool has_entered_pass; /* any collector phase in which cells are traced, moved or freed */
    bool may_move, observes_collection;
    double seconds;
} CheckResult;

/* Applies `profile`, which may be NULL, to every later run. */
void check_run_set_profile(const Profile *profile);

/* A successful verified run is followed by a minor and two exhaustive collections, which must not
 * change its graph hash, and under `checks.poison` by a test of poisoning. The result excludes
 * them. */
CheckResult check_run_execute(const CheckRun *run);
