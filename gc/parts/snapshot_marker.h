/* Snapshot-at-the-beginning marking (Yuasa, 1990) of a page space, on the second thread.
 *
 * A trace marks every cell that was reachable when it began. The roots are scanned once, in that
 * pause. Each later pause shades the references that the mutator has overwritten, and marks the
 * cells that it promotes without scanning them. Between two pauses, a task of gc/concurrent.h scans
 * a fixed number of bytes. It sees the heap as it was at the first of them, so the marks and the
 * mark stack at every pause are independent of the interleaving.
 *
 * No cell of the snapshot may move or be freed during a trace. */
#pragma once

#include "gc/parts/sticky_marker.h"
#include "gc/parts/undo_log.h"

typedef struct {
    StickyMarker sticky; /* the strategy initialises it, and may use it between traces */
    UndoLog undo_log;    /* the barrier calls undo_log_record() during a trace */
    /* Not a side table, since the mutator's refills may move those. */
    Block bitmap;
    uint32_t promoted_bytes; /* marked without scanning; not in `sticky.marked_bytes` */
    uint32_t has_weak_entries;
    uint32_t stack_limit; /* the mark stack's, which is lowered while a task runs */
    uint32_t task_budget; /* the bytes that the task has yet to scan */
    uint32_t is_drained;  /* the last task left no grey cell */
} SnapshotMarker;

/* Returns the maximum host memory in addition to sticky_marker_get_footprint(). */
uint64_t snapshot_marker_get_footprint(uint64_t arena_size);

/* The functions that return bool return false if a host allocation fails. The trace must then be
 * abandoned, which any pause may do by clearing `sticky`. */

/* Begins a trace. Every reachable cell must be old. */
[[nodiscard]] bool snapshot_marker_begin(SnapshotMarker *marker, const PageSpace *pages);

/* Call last in a pause. Submits a task that scans about `budget` bytes, while the mutator is
 * expected to store into about `store_count` slots of old cells. */
void snapshot_marker_submit_task(SnapshotMarker *marker, const PageSpace *pages, uint32_t budget,
                                 uint32_t store_count);

/* Call first in the next pause. */
[[nodiscard]] bool snapshot_marker_resume(SnapshotMarker *marker, const PageSpace *pages);

/* The snapshot barrier: shades the `count` references that were overwritten since the last pause.
 */
void snapshot_marker_shade_overwritten(SnapshotMarker *marker, const Ref *targets, size_t count);

/* Call for each reference that the mutator has created since the last pause, in a root, an old slot
 * or a promoted cell. `marks` is the data of `marker->bitmap`, and `cell` is at `target`.
 *
 * A weak reference can give the mutator a cell that is not in the snapshot. Shading these targets
 * finds it, and takes the place of a read barrier, which every strategy would pay for. */
ALWAYS_INLINE void snapshot_marker_record_reference(SnapshotMarker *marker, uint64_t *marks,
                                                    Ref target, const Cell *cell, bool is_young) {
    if (is_young) {
        uint32_t size = cell->size;
        live_set(marks, target.offset, size);
        marker->promoted_bytes += size;
    } else if (marker->has_weak_entries && !live_test(marks, target.offset)) {
        sticky_marker_shade(&marker->sticky, target);
    }
}

/* Completes the trace in this pause, including weak tables. The marks stay in `marker->bitmap`. */
void snapshot_marker_finish(SnapshotMarker *marker, TraceOptions options);
