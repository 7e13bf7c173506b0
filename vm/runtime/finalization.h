/* Finds the registrations of FinalizationRegistry objects whose targets have died. */
#pragma once

#include "vm/runtime/object.h"

/* Makes `record`, the value of the newest entry in `state.records`, the head of `state`'s list. */
void finalization_link_record(Object *state, Value record);

/* Returns whether a weak entry has been cleared since the last scan. */
ALWAYS_INLINE bool finalization_is_scan_due(void) {
    return heap_roots()->weak_entries_seen != heap.counters.weak_entries_cleared;
}

/* Moves the records of dead targets to the library's `cleanUpQueue`, and shrinks weak tables. Never
 * aborts the step and consumes no fuel, so it can run at the end of a pause. */
void finalization_queue_dead_targets(void);
