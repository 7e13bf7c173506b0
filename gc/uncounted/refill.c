/* Chooses how refills are counted. This is here so that it adds nothing to the mutator's count. */
#include "gc/refill.h"

#include "gc/phase.h"

static RefillFunction mutator_refill = heap_refill_bump;

static Ref refill_as_control(size_t size) {
    if (phase_get_current() != PHASE_MUTATOR)
        return heap_refill_bump(size);
    phase_enter(PHASE_REFILL);
    Ref cell = heap_refill_bump(size);
    phase_enter(PHASE_MUTATOR);
    return cell;
}

void refill_set_contiguous(bool is_contiguous) {
    heap.refill = is_contiguous ? refill_as_control : mutator_refill;
}

void refill_intercept(RefillFunction function) {
    mutator_refill = function;
}
