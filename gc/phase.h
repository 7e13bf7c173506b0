/* Phase markers, by which a counter attributes a run's instructions. This file's code is not
 * counted.
 *
 * A marker costs a counter about as much time as a thousand instructions, so mark a pass or a
 * slice, never a cell. Barriers and allocation are attributed to the mutator; work that depends on
 * when collections run is not. */
#pragma once

#include "gc/base.h"

// clang-format off
#define COLLECTOR_PHASES(PHASE)                                                                    \
    PHASE(CONTROL, control) /* stopping the VM, side tables, sizing */                             \
    PHASE(ROOTS, roots)     /* converting the stack's addresses to offsets and back */             \
    PHASE(WALK, walk)       /* finding old-to-young references: a walk, cards or a log */          \
    PHASE(MARK, mark)                                                                              \
    PHASE(WEAK, weak)       /* ephemerons, and the scan for finalizers */                          \
    PHASE(COUNT, count)     /* computing forwarding offsets */                                     \
    PHASE(UPDATE, update)                                                                          \
    PHASE(SLIDE, slide)                                                                            \
    PHASE(COPY, copy)                                                                              \
    PHASE(SWEEP, sweep)                                                                            \
    PHASE(INCREMENT, increment)                                                                    \
    PHASE(DECREMENT, decrement)                                                                    \
    PHASE(REHASH, rehash)                                                                          \
    PHASE(RETRY, retry)     /* work that is repeated because a step was aborted at the cap */      \
    PHASE(WAIT, wait)       /* the second thread's work that a pause waits for */                  \
    PHASE(CONCURRENT, concurrent) /* the rest of it, which is in no pause; see gc/concurrent.h */

typedef enum {
    PHASE_STARTUP,    /* loading the image, compiling the files, the prelude, perturbing */
    PHASE_UNMEASURED, /* verifying, hashing, snapshots, stops at which no collection is due */
    /* The counts of PHASE_REFILL and PHASE_RERUN are reported under other phases. */
    PHASE_REFILL,     /* see gc/refill.h */
    PHASE_RERUN,      /* see gc/retry.h */
    PHASE_MUTATOR,
#define PHASE(NAME, name) PHASE_##NAME,
    COLLECTOR_PHASES(PHASE)
#undef PHASE
    PHASE_LIMIT,
    PHASE_FIRST_COLLECTOR = PHASE_MUTATOR + 1,
} Phase;
// clang-format on

/* Makes `phase` current, and returns the previous phase. */
Phase phase_enter(Phase phase);

Phase phase_get_current(void);

/* These bracket a pause that interrupts `outer`, and leave PHASE_UNMEASURED current. Only a pause
 * in a measured phase is split into the collector's phases: one during start-up is start-up. */
void phase_enter_collector(Phase outer);
void phase_leave_collector(void);

const char *phase_get_name(Phase phase);

typedef void (*PhaseObserver)(Phase previous, Phase next);
void phase_observe(PhaseObserver observer);
