/* The state of an observed retry. */
#include "gc/retry.h"

#include "gc/arena.h"
#include "gc/strategy.h"

static RetryObserver retry_observer;
static enum { RETRY_NONE, RETRY_IN_ORIGINAL, RETRY_IN_COPY } state;

void retry_observe(RetryObserver observer) {
    retry_observer = observer;
    state = RETRY_NONE;
}

bool retry_begin(size_t size) {
    Phase outer = phase_get_current();
    bool is_in_step = outer == PHASE_MUTATOR || outer == PHASE_REFILL || outer == PHASE_RERUN;
    if (!is_in_step || !heap.strategy->collect)
        return false;
    phase_enter(PHASE_UNMEASURED);
    if (state == RETRY_IN_COPY)
        retry_end(false);
    /* A failure during a rerun lies within the remainder that was measured already. */
    if (retry_observer.abort && state == RETRY_NONE && size <= heap.arena.limit) {
        state = retry_observer.abort() ? RETRY_IN_COPY : RETRY_IN_ORIGINAL;
        if (state == RETRY_IN_COPY) {
            /* A step that allocates more than the cap fails in the rerun too. */
            arena_set_cap(UINT64_C(2) * heap.arena.cap);
            heap_enable_reserve();
            heap_force_stop();
            phase_enter(outer);
            return true;
        }
    }
    phase_enter(PHASE_RETRY);
    return false;
}

Phase retry_prepare_rerun(Phase phase) {
    if (state == RETRY_NONE)
        return phase;
    heap_force_stop();
    return PHASE_RERUN;
}

void retry_end(bool is_completed) {
    if (state == RETRY_NONE)
        return;
    state = RETRY_NONE;
    Phase outer = phase_enter(PHASE_UNMEASURED);
    retry_observer.end(is_completed);
    phase_enter(outer);
}
