/* Which phase a refill is counted in. This file's code is not counted. */
#pragma once

#include "gc/heap.h"

/* Sets `heap.refill`. A contiguous space refills only to grow the arena or to request a collection,
 * so its refills are PHASE_REFILL: they count as PHASE_CONTROL of the next pause, or as the
 * mutator's if no pause follows. Other refills find the next hole, line or pool. They are part of
 * allocation, and the mutator's. */
void refill_set_contiguous(bool is_contiguous);

/* Call before heap_open(). `function` then serves the refills of spaces that are not contiguous, by
 * calling heap_refill_bump(). */
void refill_intercept(RefillFunction function);
