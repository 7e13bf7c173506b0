/* Splits a counter's readings by phase, and finds the pauses. A pause lasts from the first
 * collector phase until the mutator runs again. */
#pragma once

#include "analysis/engine/counter/counter.h"
#include "analysis/results/row.h"
#include "analysis/stats/pauses.h"

typedef struct {
    uint64_t by_phase[PHASE_LIMIT];
    uint64_t total; /* of the mutator and the pauses, so without PHASE_CONCURRENT: the time axis */
    uint64_t refills; /* a part of the mutator's; see phase_counter_count_refills() */
} InstructionCounts;

/* As of the last phase change. */
extern InstructionCounts instruction_counts;

/* If `read` is NULL, only pauses are counted. */
void phase_counter_start(CounterRead read);

/* Enters PHASE_UNMEASURED and stops observing phases. */
void phase_counter_stop(void);

/* Call before the heap is opened. Enables `instruction_counts.refills`, at the cost of two readings
 * of the counter for each refill. */
void phase_counter_count_refills(void);

/* `listener` is called when a phase ends, after `instruction_counts` is updated. It must run no
 * measured code. For PHASE_CONCURRENT it gets a whole task, including what a pause will wait for.
 */
void phase_counter_on_phase_end(void (*listener)(Phase phase, uint64_t instructions));

/* `listener` is called when a pause ends, after all of its instructions are counted. */
void phase_counter_on_pause_end(void (*listener)(void));

/* The wall time since the last pause began. Valid only if no instructions are counted. */
double phase_counter_get_pause_seconds(void);

/* The pauses so far, in instructions. */
Timeline phase_counter_get_timeline(void);

/* Sets the fields for instructions and pauses. */
void phase_counter_fill_row(Row *row);
