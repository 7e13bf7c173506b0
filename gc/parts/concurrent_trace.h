/* The trace loop on the second thread, where it runs alongside the mutator. */
#pragma once

#include "gc/parts/sticky_marker.h"
#include "gc/parts/undo_log.h"

/* Scans about `budget` bytes of grey cells as they were at the last pause. `marker` is in a side
 * trace, and its stack cannot grow. Returns true if no grey cell is left. */
bool concurrent_trace_scan(StickyMarker *marker, UndoLog *undo_log, uint32_t budget);
