/* Stop-the-world marking of the cells in a contiguous range, into a temporary bitmap. Cells below
 * the range are assumed live, and are not scanned. */
#pragma once

#include "gc/parts/trace.h"

typedef struct {
    Trace trace;
    LiveMap live;
    WorkList work;
} Marker;

/* Prepares to mark [from, to). Returns false, with nothing allocated, if an allocation fails. */
bool marker_init(Marker *marker, uint32_t from, uint32_t to);
void marker_destroy(Marker *marker);

/* Marks the cells that are strongly reachable from Roots, which the range must include. */
void marker_mark_roots(Marker *marker);

/* Marks the cells that are strongly reachable from the slots at the arena offsets `slots`, each of
 * which holds a reference into the range. */
void marker_mark_slots(Marker *marker, const uint32_t *slots, size_t count);

/* Completes the marking, including weak tables. */
void marker_finish(Marker *marker);

/* Returns the maximum host memory for a range of `span` bytes. */
uint64_t marker_get_footprint(uint64_t span);
