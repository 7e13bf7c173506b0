/* A probe is a forked copy of the measured process that finishes a step which the original aborts,
 * reports the instruction count, and exits. See gc/retry.h. */
#pragma once

#include "analysis/engine/counter/counter.h"

typedef struct {
    uint64_t instructions;
    /* These two are included in `instructions`. */
    uint64_t library_instructions, refill_instructions;
} StepCount;

#define STEP_COUNT_UNKNOWN ((StepCount){UINT64_MAX, UINT64_MAX, 0})

/* Returns true in the probe, where `read` works and nothing is logged or printed. In the original
 * it waits for the probe, sets `*count` to the argument of its probe_exit(), and returns false.
 * `*count` is STEP_COUNT_UNKNOWN if the probe crashed. */
bool probe_fork(CounterRead read, StepCount *count);

[[noreturn]] void probe_exit(StepCount count);
