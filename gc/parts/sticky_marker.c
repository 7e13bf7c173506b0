/* The trace loop's instances for marking with sticky marks, in one pause or in slices. */
#include "gc/parts/sticky_marker.h"

#include "gc/parts/tables.h"
#include "gc/phase.h"

DEFINE_TRACE_LOOP(sticky_loop, COPY_NONE, .is_sticky = true);

void sticky_marker_begin_trace(StickyMarker *marker, Trace *trace, const TraceLoop *loop) {
    trace_init(trace, loop, heap.base, block_data(marker->bitmap), &marker->work);
    trace->marked_bytes = marker->marked_bytes;
    trace->sets_unlogged_bit = marker->sets_unlogged_bit;
    trace->keeps_ropes = marker->keeps_ropes;
}

void sticky_marker_end_trace(StickyMarker *marker, const Trace *trace) {
    trace_save(trace);
    marker->marked_bytes = (uint32_t)trace->marked_bytes;
}

void sticky_marker_shade(StickyMarker *marker, Ref cell) {
    const Cell *header = cell_at(cell);
    live_set(block_data(marker->bitmap), cell.offset, header->size);
    marker->marked_bytes += header->size;
    if (!cell_has_trait(header, TRAIT_LEAF))
        work_list_push(&marker->work, cell);
}

void sticky_marker_scan_log(StickyMarker *marker, const CellStack *log) {
    Trace trace;
    sticky_marker_begin_trace(marker, &trace, &sticky_loop);
    TraceCursor cursor = trace_open_cursor(&trace, (TracePolicy){.is_sticky = true});
    for (const Ref *entry = cell_stack_cells(log), *end = entry + log->count; entry < end;
         entry++) {
        if (!log_entry_is_slot(*entry)) {
            cursor.stack_top = trace_push_at(&trace, cursor.stack_top, *entry);
            continue;
        }
        Ref *edge = slot_get_edge(log_entry_to_slot(*entry));
        if (edge && live_test(cursor.marks, entry->offset))
            trace_visit_edge(edge, &cursor);
    }
    trace_close_cursor(&cursor);
    sticky_marker_end_trace(marker, &trace);
}

void sticky_marker_scan_roots(StickyMarker *marker) {
    Trace trace;
    sticky_marker_begin_trace(marker, &trace, &sticky_loop);
    trace_scan_roots(&trace);
    sticky_marker_end_trace(marker, &trace);
}

static NEVER_INLINE void scan_vector_range(Trace *trace, ValueSlot *from, void *to) {
    TraceCursor cursor = trace_open_cursor(trace, (TracePolicy){.is_sticky = true});
    scan_values(
        (Scan){.min_offset = MIN_NON_NULL_OFFSET, .visit = trace_visit_edge, .context = &cursor},
        from, to);
    trace_close_cursor(&cursor);
}

/* Scans the next `budget` bytes of the long cell, and returns how many it had left at most. */
static uint32_t scan_long_cell(Trace *trace, size_t budget) {
    WorkList *work = trace->work;
    Cell *cell = cell_at(work->long_cell);
    if (trace->sets_unlogged_bit)
        cell->gc_bits = CELL_UNLOGGED;
    uint32_t scanned_bytes = work->long_cell_scanned_bytes;
    size_t length = size_min(cell->size - scanned_bytes, size_round_up(budget, CELL_ALIGNMENT));
    uint8_t *from = (uint8_t *)cell + scanned_bytes;
    if (cell->kind == CELL_VECTOR)
        scan_vector_range(trace, scanned_bytes ? (ValueSlot *)from : ((Vector *)cell)->values,
                          from + length);
    else
        cell_scan_range(cell, from, from + length, MIN_NON_NULL_OFFSET, trace_visit_edge_by_call,
                        trace);
    work->long_cell_scanned_bytes += (uint32_t)length;
    if (work->long_cell_scanned_bytes == cell->size)
        work->long_cell.offset = work->long_cell_scanned_bytes = 0;
    return (uint32_t)length;
}

static NEVER_INLINE void run_sliced_loop(Trace *trace) {
    trace_run_loop(trace, (TracePolicy){.is_sticky = true, .is_sliced = true});
}

/* Returns true if no grey cell is left, and false if the budget is spent. */
static bool drain_within_budget(Trace *trace) {
    while (trace->budget > 0) {
        if (!ref_is_null(trace->work->long_cell))
            trace->budget -= scan_long_cell(trace, (size_t)trace->budget);
        else if (trace->stack_top > trace->stack_bottom || trace_push_overflowed_cell(trace))
            run_sliced_loop(trace);
        else
            return true;
    }
    return false;
}

bool sticky_marker_mark_slice(StickyMarker *marker, uint32_t budget) {
    phase_enter(PHASE_MARK);
    Trace trace;
    sticky_marker_begin_trace(marker, &trace, &sticky_loop);
    trace.budget = budget;
    bool is_complete = drain_within_budget(&trace);
    if (is_complete) {
        trace_scan_roots(&trace);
        is_complete = drain_within_budget(&trace);
    }
    sticky_marker_end_trace(marker, &trace);
    return is_complete;
}

void sticky_marker_finish(StickyMarker *marker, TraceOptions options) {
    phase_enter(PHASE_MARK);
    Trace trace;
    sticky_marker_begin_trace(marker, &trace, &sticky_loop);
    trace.tracer.is_minor = options.is_minor;
    trace.tracer.before_clear = options.before_clear;
    if (!ref_is_null(marker->work.long_cell))
        scan_long_cell(&trace, UINT32_MAX);
    trace_scan_roots(&trace);
    trace_finish(&trace);
    sticky_marker_end_trace(marker, &trace);
    if (marker->sets_unlogged_bit)
        tables_promote_all();
    else
        tables_clear_modified();
}

static void reset_work_list(WorkList *work) {
    *work = (WorkList){work->stack, .overflow = EMPTY_OFFSET_RANGE};
    log_clear(&work->stack);
    if (heap.checks.tiny_mark_stack)
        work->stack.limit = work->stack.capacity = TINY_STACK_CAPACITY;
}

void sticky_marker_clear(StickyMarker *marker, const PageSpace *pages) {
    phase_enter(PHASE_MARK);
    reset_work_list(&marker->work);
    bytes_fill_words(block_data(marker->bitmap), 0, live_get_word_index(pages->end));
    marker->marked_bytes = 0;
}

/* The space may have shrunk since `bitmap` was last used, so all of it is cleared. */
void sticky_marker_begin_side_trace(StickyMarker *marker, Block bitmap) {
    phase_enter(PHASE_MARK);
    reset_work_list(&marker->work);
    bytes_fill_words(block_data(bitmap), 0, block_get_size(bitmap) / sizeof(uint64_t));
    marker->bitmap = bitmap;
    marker->keeps_ropes = true;
    marker->marked_bytes = 0;
}

static void set_unlogged_bit(Ref cell, UNUSED void *context) {
    ((Cell *)cell_at(cell))->gc_bits = CELL_UNLOGGED;
}

bool sticky_marker_init(StickyMarker *marker, const PageSpace *pages, SideTable bitmap) {
    if (!log_init(&marker->work.stack))
        return false;
    reset_work_list(&marker->work);
    marker->bitmap = pages->tables[bitmap];
    marker->marked_bytes = live_count_bytes(block_data(marker->bitmap), 0, pages->end);
    if (marker->sets_unlogged_bit)
        live_for_each_cell(block_data(marker->bitmap), 0, pages->end, set_unlogged_bit, NULL);
    return true;
}

uint64_t sticky_marker_get_footprint(uint64_t arena_size) {
    return log_get_footprint(arena_size) + ephemerons_get_footprint(arena_size);
}
