/* The steps of a snapshot trace in pauses, and the task that runs between them. */
#include "gc/parts/snapshot_marker.h"

#include "gc/concurrent.h"
#include "gc/parts/concurrent_trace.h"
#include "gc/table.h"
#include "gc/verify.h"

enum {
    STEP_SIZE = 4 * KIB,
    HEAP_BYTES_PER_STACK_ENTRY = 512,
};

uint64_t snapshot_marker_get_footprint(uint64_t arena_size) {
    return side_table_get_footprint(arena_size, LIVE_BYTE_SHIFT) +
           undo_log_get_footprint(arena_size);
}

static bool resize_bitmap(SnapshotMarker *marker, const PageSpace *pages) {
    size_t size = block_get_size(pages->tables[SIDE_MARKS]);
    return size == block_get_size(marker->bitmap) ||
           block_resize(&marker->bitmap, BLOCK_LASTING, size);
}

static bool has_weak_entries(void) {
    for (Ref ref = heap_roots()->tables; !ref_is_null(ref);) {
        const Table *table = cell_at(ref);
        if (cell_has_trait(&table->header, TRAIT_EPHEMERONS) && table->count > 0)
            return true;
        ref = table->next_table;
    }
    return false;
}

bool snapshot_marker_begin(SnapshotMarker *marker, const PageSpace *pages) {
    undo_log_reset(&marker->undo_log, 0, pages->end);
    if (marker->undo_log.capacity == 0 || !resize_bitmap(marker, pages))
        return false;
    verify_begin_snapshot_trace();
    sticky_marker_begin_side_trace(&marker->sticky, marker->bitmap);
    sticky_marker_scan_roots(&marker->sticky);
    marker->has_weak_entries = has_weak_entries();
    marker->promoted_bytes = marker->is_drained = 0;
    return true;
}

static bool run_step(void *context) {
    SnapshotMarker *marker = context;
    uint32_t budget = (uint32_t)size_min(marker->task_budget, STEP_SIZE);
    marker->task_budget -= budget;
    marker->is_drained = concurrent_trace_scan(&marker->sticky, &marker->undo_log, budget);
    return marker->task_budget > 0 && !marker->is_drained;
}

/* The task cannot allocate, so its stack grows here. If that is too little, it overflows. */
static void reserve_stack(CellStack *stack, size_t free_count) {
    while (stack->capacity - stack->count < free_count && cell_stack_grow(stack))
        continue;
}

void snapshot_marker_submit_task(SnapshotMarker *marker, const PageSpace *pages, uint32_t budget,
                                 uint32_t store_count) {
    undo_log_reset(&marker->undo_log, store_count, pages->end);
    CellStack *stack = &marker->sticky.work.stack;
    reserve_stack(stack,
                  size_min(budget / sizeof(ValueSlot), pages->end / HEAP_BYTES_PER_STACK_ENTRY));
    marker->stack_limit = stack->limit;
    stack->limit = stack->capacity;
    marker->task_budget = budget;
    concurrent_submit(run_step, marker);
}

bool snapshot_marker_resume(SnapshotMarker *marker, const PageSpace *pages) {
    marker->sticky.work.stack.limit = marker->stack_limit;
    return resize_bitmap(marker, pages);
}

void snapshot_marker_shade_overwritten(SnapshotMarker *marker, const Ref *targets, size_t count) {
    phase_enter(PHASE_MARK);
    const uint64_t *marks = block_data(marker->bitmap);
    for (const Ref *target = targets; target < targets + count; target++)
        if (!live_test(marks, target->offset))
            sticky_marker_shade(&marker->sticky, *target);
}

static bool is_marked(Ref cell, const void *marker) {
    return sticky_marker_is_marked(marker, cell);
}

void snapshot_marker_finish(SnapshotMarker *marker, TraceOptions options) {
    sticky_marker_finish(&marker->sticky, options);
    verify_end_snapshot_trace(is_marked, &marker->sticky);
    undo_log_destroy(&marker->undo_log);
}
