/* Deferred, coalescing reference counts on a page space, as in LXR (Zhao, Blackburn and McKinley,
 * 2022).
 *
 * An old cell's count is its gc_bits, and a count that reaches `max_count` is stuck. A young cell
 * has no count: its first increment promotes it, and one that gets none is never visited. Between
 * pauses, the field barrier logs the first store into each slot of an old cell, and the overwritten
 * value. A pause increments the targets of the logged slots and the roots, and the decrements
 * follow it.
 *
 * A count is the number of references from the unlogged slots of old cells, plus the cell's entries
 * in `released`, `pending` and `deferred`. The roots' targets are incremented in each pause, and
 * decremented after the next. The entries of weak tables are counted like other references, and
 * only a trace clears them. */
#pragma once

#include "gc/parts/snapshot_marker.h"

/* The state of the backup trace, which restricts what the decrements may free. */
typedef enum {
    TRACE_IDLE,
    TRACE_MARKING,  /* in slices. A marked cell may be on the mark stack, so it is not freed */
    TRACE_SNAPSHOT, /* on the second thread. No cell is freed */
    TRACE_FREEING,  /* unmarked cells are garbage, whatever their counts */
} TraceStage;

typedef struct {
    uint32_t max_count;
    uint32_t old_bytes;
    CellStack logged_slots;
    CellStack released; /* cells to decrement after the next pause */
    CellStack pending;  /* cells to decrement now */
    CellStack deferred; /* cells whose last decrement waits for the end of TRACE_SNAPSHOT */
    uint32_t stage;     /* a TraceStage */
    Block trace_marks;  /* the backup trace's bitmap */
    uint32_t garbage_index, garbage_end; /* the words of it that may have unfreed garbage */
    uint32_t has_lost_increment;         /* no cell may be freed before a recount */
    uint32_t has_lost_decrement;         /* only a trace can free some cell */
} RefCounts;

/* Returns false if an allocation fails. `allows_snapshot` enables TRACE_SNAPSHOT. */
bool refcount_init(RefCounts *counts, uint32_t count_bits, bool allows_snapshot);
uint64_t refcount_get_footprint(uint64_t arena_size, bool allows_snapshot);

/* The barrier's slow path. */
void refcount_log_store(RefCounts *counts, SlotId slot);

/* Makes the logged slots unlogged, and empties `logged_slots`. */
void refcount_clear_log(RefCounts *counts);

/* Recomputes every count. The space's marks must be exactly the reachable cells. */
void refcount_recount(RefCounts *counts, const PageSpace *pages);

/* Applies a pause's increments, which promote the reachable young cells. No decrement may be
 * pending. `logged_slots` is kept, for a trace. Returns false if a recount is needed instead. */
bool refcount_apply_increments(RefCounts *counts, PageSpace *pages);

/* refcount_apply_increments() during TRACE_SNAPSHOT, which also reports each to `marker`. */
bool refcount_apply_snapshot_increments(RefCounts *counts, PageSpace *pages,
                                        SnapshotMarker *marker);

/* Adds a decrement of `cell` to those of this pause. */
void refcount_add_decrement(RefCounts *counts, Ref cell);

/* Call when the backup trace is complete. Enters TRACE_FREEING. */
void refcount_end_trace(RefCounts *counts, const PageSpace *pages);

ALWAYS_INLINE bool refcount_has_pending_work(const RefCounts *counts) {
    return counts->pending.count > 0 || counts->stage == TRACE_FREEING;
}

/* Frees about `budget` bytes of cells. They are unmarked and their regions become dirty, but they
 * stay intact until the next sweep, which must not run during TRACE_FREEING. */
void refcount_apply_decrements(RefCounts *counts, PageSpace *pages, uint32_t budget);

/* Replaces refcount_apply_decrements() during TRACE_SNAPSHOT. Applies all the pending decrements,
 * except that it defers those which would free a cell. */
void refcount_defer_frees(RefCounts *counts);

/* Returns whether `slot`, in an old cell, is in `logged_slots`. */
bool refcount_is_logged(const Cell *source, const Ref *slot);

/* Checks that every count that is not stuck equals a recount. */
Violation refcount_verify(const RefCounts *counts, const PageSpace *pages);

/* Visits the references of `cell` that are included in their targets' counts. */
ALWAYS_INLINE void refcount_scan_cell(Cell *cell, EdgeVisitor visit, void *context) {
    Scan scan = {.min_offset = MIN_NON_NULL_OFFSET, .visit = visit, .context = context};
    if (LIKELY(cell->kind == CELL_OBJECT))
        return scan_cell_of_kind(CELL_OBJECT, cell, scan);
    if (UNLIKELY(cell_has_trait(cell, TRAIT_UNBARRIERED | TRAIT_EPHEMERONS))) {
        if (cell_has_trait(cell, TRAIT_EPHEMERONS))
            scan_cell_of_kind(CELL_TABLE, cell, scan);
        return;
    }
    scan_cell_of_kind(cell->kind, cell, scan);
}
