/* Executes a request in this process: opens the heap and runs the scripts. It enters the phases,
 * but attaches no counter. */
#pragma once

#include "analysis/request/request.h"

/* For callers that control or observe a run. Any of the functions may be NULL. */
typedef struct {
    HeapChecks checks;
    void (*write_output)(const char *text, size_t length);
    void (*on_start)(void);     /* the heap is open, and any prelude has run and been sealed */
    void (*on_slice_end)(void); /* the VM is stopped, its dead stack cleared and its fuel reset */
    /* The measured part of a run consists of spans. This is called with -1 before each and with 1
     * after it, so that adding `sign` times a running total gives its increase within them. */
    void (*on_span_boundary)(int sign);
    bool (*should_retry)(void); /* whether to repeat a step after a host allocation failed */
} RunHooks;

typedef struct {
    RunStatus status;
    const char *error; /* NULL if `status` is RUN_OK */
    /* These six exclude start-up. */
    uint64_t fuel, allocated_bytes, moved_bytes, collections_minor, collections_full;
    double seconds;
    /* These three include the prelude. */
    uint64_t output_hash;
    bool observes_collection; /* see vm_has_observed_collection() */
    uint64_t out_of_memory_errors;
} RunOutcome;

/* Leaves the heap open, if it could be opened, with the VM stopped and PHASE_UNMEASURED current.
 * After heap_close(), another run may follow. */
RunOutcome engine_execute(const RunRequest *request, const RunHooks *hooks);
