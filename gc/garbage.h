/* Recurring garbage, a part of the scaled perturbation. This file's code is not counted.
 *
 * A large allocation triggers a collection regardless of the preceding schedule, so a start-up
 * perturbation does not shift later collections. Dead cells allocated after each collection do.
 * Their total is a fixed fraction of the program's own garbage, and so is zero if it has none. */
#pragma once

#include "gc/base.h"

/* Call after heap_open(). `rate` is the fraction of the program's garbage to add; 0 disables it. */
void garbage_start(double rate);

/* Call after a collection that ran between safepoints. Makes the VM stop at the next one. */
void garbage_request_stop(void);

/* Call after heap_handle_safepoint(). Garbage becomes due if a collection has ended since the last
 * call.
 */
void garbage_schedule(void);

/* Call when the program resumes. Allocates the garbage that is due, and discards what does not fit
 * before the next collection. The strategy's refills count as the mutator's, since they may sweep.
 * PHASE_UNMEASURED may be current afterwards. */
void garbage_allocate(void);

/* The part of heap_allocated_bytes() that is recurring garbage. */
uint64_t garbage_get_allocated_bytes(void);
