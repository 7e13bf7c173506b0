/* A pause: one call of the strategy's `collect`, with the verifier and the observer around it. */
#pragma once

#include "gc/strategy.h"

/* A sample of the heap's usage. Sizes are in bytes. */
typedef struct {
    uint64_t allocated;
    uint64_t used; /* heap_get_used_bytes() */
    uint32_t threshold;
    uint32_t capacity;
    HeapCounters counters;
} HeapUsage;

typedef enum {
    PAUSE_INCREMENT, /* finished no collection */
    PAUSE_MINOR,
    PAUSE_FULL,
    PAUSE_REFUSED, /* a host allocation failed; the heap is unchanged */
    PAUSE_IN_PROGRESS,
} PauseKind;

typedef struct {
    uint64_t number; /* from 1 */
    uint64_t fuel;   /* heap_get_consumed_fuel() */
    CollectRequest cause;
    bool in_startup;
    HeapUsage before;
    PauseKind kind;
    HeapUsage after; /* valid only in `PauseObserver.end` */
} Pause;

/* Both callbacks run in PHASE_UNMEASURED with the VM stopped, so they may hash or trace the heap.
 * Either may be NULL. */
typedef struct {
    void (*begin)(const Pause *pause);
    void (*end)(const Pause *pause);
} PauseObserver;

/* Installs `observer`, which persists across heap_close() and heap_open(). */
void pause_observe(PauseObserver observer);

/* Enables or disables the verifier. Call between pauses. */
void pause_set_verification(bool is_enabled);

/* The functions below are internal to gc/. */

void pause_reset(void);
HeapStatus pause_collect(CollectRequest request);
