/* Accounting for a step that is aborted at the cap and rerun after a collection. This file's code
 * is not counted.
 *
 * The mutator must be charged what the step costs when it fits. Neither attempt costs that: the
 * first ends early, and the second skips what the first left behind, such as flattened strings,
 * atoms and shapes. So the first attempt stays the mutator's, and the observer measures its
 * remainder, from the failed allocation to the next safepoint, in a copy of the process whose cap
 * is raised. The rerun to that safepoint is PHASE_RERUN. Its count less the remainder is
 * PHASE_RETRY, and the rest is the mutator's. */
#pragma once

#include "gc/phase.h"

/* Both are called in PHASE_UNMEASURED. */
typedef struct {
    /* An allocation has failed. Returns true only in a copy of the process. */
    bool (*abort)(void);
    /* Called by retry_end(). In a copy of the process it must not return. */
    void (*end)(bool is_completed);
} RetryObserver;

void retry_observe(RetryObserver observer);

/* Call when allocating `size` bytes fails at the cap. Returns true if the cap has been raised, and
 * the allocation must be tried again. Otherwise the caller aborts the step. */
bool retry_begin(size_t size);

/* Call after the collection. Returns the phase in which to resume the step, which is `phase` unless
 * a retry is observed. In that case the VM stops at the next safepoint. */
Phase retry_prepare_rerun(Phase phase);

/* Call whenever the VM stops; it does nothing unless a retry is observed. `is_completed` is false
 * if the step ended in an error instead of reaching a safepoint. */
void retry_end(bool is_completed);
