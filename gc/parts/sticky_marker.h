/* Tracing a page space with a mark bitmap that persists between collections. Marks are sticky, so a
 * trace stops at old cells until they are cleared. The work list persists too, so a trace can run
 * in slices. */
#pragma once

#include "gc/parts/log.h"
#include "gc/parts/trace.h"

typedef struct {
    Block bitmap;               /* one of the page space's side tables */
    uint32_t sets_unlogged_bit; /* see CELL_UNLOGGED */
    uint32_t keeps_ropes;       /* never redirects a reference to a flattened rope */
    uint32_t marked_bytes;
    WorkList work;
} StickyMarker;

/* Set `sets_unlogged_bit` and `keeps_ropes` first. Returns false if an allocation fails. */
bool sticky_marker_init(StickyMarker *marker, const PageSpace *pages, SideTable bitmap);
uint64_t sticky_marker_get_footprint(uint64_t arena_size);

ALWAYS_INLINE bool sticky_marker_is_marked(const StickyMarker *marker, Ref cell) {
    return live_test(block_data(marker->bitmap), cell.offset);
}

/* Clears every mark, and abandons any trace in progress. */
void sticky_marker_clear(StickyMarker *marker, const PageSpace *pages);

/* Begins a trace that marks in `bitmap`, which is not the space's own, and modifies no slot. */
void sticky_marker_begin_side_trace(StickyMarker *marker, Block bitmap);

/* Shades the targets of Roots and the VM's stack. */
void sticky_marker_scan_roots(StickyMarker *marker);

/* Makes the unmarked `cell` grey. For a barrier. */
void sticky_marker_shade(StickyMarker *marker, Ref cell);

/* Makes the cells in `log` grey again, and shades the targets of its slots that lie in marked
 * cells. */
void sticky_marker_scan_log(StickyMarker *marker, const CellStack *log);

/* Scans about `budget` bytes of cells. Returns true if no grey cell is left, even after the roots
 * have been scanned again. */
bool sticky_marker_mark_slice(StickyMarker *marker, uint32_t budget);

typedef struct {
    bool is_minor;                                 /* the marks were not cleared for this trace */
    void (*before_clear)(const TableEntry *entry); /* optional; see Tracer */
} TraceOptions;

/* Completes the trace in place, including weak tables. */
void sticky_marker_finish(StickyMarker *marker, TraceOptions options);

/* These bracket a trace with another `loop`, such as one that copies. */
void sticky_marker_begin_trace(StickyMarker *marker, Trace *trace, const TraceLoop *loop);
void sticky_marker_end_trace(StickyMarker *marker, const Trace *trace);

/* Checks that no scanned cell refers to an unmarked one, except through a slot for which the
 * optional `is_logged` is true. */
Violation sticky_marker_verify(StickyMarker *marker, const PageSpace *pages,
                               bool (*is_logged)(const Cell *source, const Ref *slot));
