/* The trace loop's instance for the second thread. It reads only memory that the mutator does not
 * write: a cell's kind and size, and its slots and length while the undo log protects it. */
#include "gc/parts/concurrent_trace.h"

static constexpr TracePolicy policy = {.is_sticky = true, .is_sliced = true, .is_concurrent = true};

static NEVER_INLINE void mark_target_by_call(Ref *edge, void *trace) {
    TraceCursor cursor = trace_open_cursor(trace, policy);
    trace_visit_edge(edge, &cursor);
    trace_close_cursor(&cursor);
}

ALWAYS_INLINE bool scan_if_modified(TraceCursor *cursor, const Cell *cell, void *context) {
    const UndoReader *reader = context;
    uint64_t entry =
        undo_log_protect_cell(*reader, (uint32_t)((const uint8_t *)cell - cursor->base), 0);
    if (LIKELY(entry == 0))
        return false;
    trace_spill_cursor(cursor);
    undo_log_scan_cell(reader->log, entry, 0, cell->size, mark_target_by_call, cursor->trace);
    trace_reload_cursor(cursor);
    return true;
}

static NEVER_INLINE void scan_short_cells(Trace *trace, UndoLog *undo_log) {
    UndoReader reader = undo_log_open_reader(undo_log);
    trace_run_intercepted_loop(trace, policy, scan_if_modified, &reader);
}

static void scan_long_cell_piece(Trace *trace, UndoLog *undo_log) {
    WorkList *work = trace->work;
    uint8_t *bytes = cell_at(work->long_cell);
    Cell *cell = (Cell *)bytes;
    uint32_t from = work->long_cell_scanned_bytes;
    uint32_t to = (uint32_t)size_min(cell->size, (size_t)from + LONG_CELL_SIZE);
    uint64_t entry =
        undo_log_protect_cell(undo_log_open_reader(undo_log), work->long_cell.offset, from);
    if (entry) {
        undo_log_scan_cell(undo_log, entry, from, to, mark_target_by_call, trace);
    } else if (cell->kind == CELL_VECTOR) {
        TraceCursor cursor = trace_open_cursor(trace, policy);
        scan_values((Scan){.min_offset = MIN_NON_NULL_OFFSET,
                           .visit = trace_visit_edge,
                           .context = &cursor},
                    (ValueSlot *)(bytes + size_max(from, sizeof(Vector))), bytes + to);
        trace_close_cursor(&cursor);
    } else {
        cell_scan_range(cell, bytes + from, bytes + to, MIN_NON_NULL_OFFSET, mark_target_by_call,
                        trace);
    }
    trace->budget -= to - from;
    work->long_cell_scanned_bytes = to;
    if (to == cell->size)
        work->long_cell.offset = work->long_cell_scanned_bytes = 0;
}

bool concurrent_trace_scan(StickyMarker *marker, UndoLog *undo_log, uint32_t budget) {
    Trace trace;
    sticky_marker_begin_trace(marker, &trace, NULL);
    trace.skips_roots = true; /* the first pause has scanned them */
    for (trace.budget = budget; trace.budget > 0;) {
        if (!ref_is_null(marker->work.long_cell))
            scan_long_cell_piece(&trace, undo_log);
        else if (trace.stack_top > trace.stack_bottom || trace_push_overflowed_cell(&trace))
            scan_short_cells(&trace, undo_log);
        else
            break;
    }
    undo_log_unprotect_cell(undo_log);
    sticky_marker_end_trace(marker, &trace);
    return trace.budget > 0;
}
