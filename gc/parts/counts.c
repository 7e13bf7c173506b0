/* Increments, decrements and the recount. */
#include "gc/parts/counts.h"

#include "gc/parts/tables.h"
#include "gc/phase.h"

/* The state of a hot loop. As a local variable, it stays in registers. */
typedef struct {
    RefCounts *counts;
    uint8_t *base;
    uint64_t *old_marks, *trace_marks;
    uint8_t max_count;
    size_t bytes; /* promoted or freed */
    StackCursor pending;
    SnapshotMarker *snapshot;
} CountCursor;

ALWAYS_INLINE CountCursor open_cursor(RefCounts *counts, const PageSpace *pages) {
    return (CountCursor){counts,
                         heap.base,
                         page_space_get_marks(pages),
                         block_data(counts->trace_marks),
                         (uint8_t)counts->max_count,
                         .pending = stack_cursor_load(&counts->pending)};
}

ALWAYS_INLINE void push_cell(CountCursor *cursor, Ref cell, uint32_t *overflow_flag) {
    if (!stack_cursor_push(&cursor->pending, &cursor->counts->pending, cell))
        *overflow_flag = true;
}

ALWAYS_INLINE void scan_roots(EdgeVisitor visit, void *context) {
    Scan scan = {.min_offset = MIN_NON_NULL_OFFSET, .visit = visit, .context = context};
    scan_cell_of_kind(CELL_ROOTS, &heap_roots()->header, scan);
    if (!slot_is_null(heap_roots()->stack))
        scan_cell_of_kind(CELL_STACK, slot_get_cell(heap_roots()->stack), scan);
}

ALWAYS_INLINE uint32_t *get_unlogged_word(uint32_t slot_offset) {
    return (uint32_t *)heap.barrier.table + (slot_offset >> 7);
}

ALWAYS_INLINE uint32_t get_unlogged_bit(uint32_t slot_offset) {
    return 1U << (slot_offset >> 2 & 31);
}

ALWAYS_INLINE void swap_stacks(CellStack *first, CellStack *second) {
    CellStack original = *first;
    *first = *second;
    *second = original;
}

bool refcount_init(RefCounts *counts, uint32_t count_bits, bool allows_snapshot) {
    counts->max_count = (1U << count_bits) - 1;
    return log_init(&counts->logged_slots) && log_init(&counts->released) &&
           log_init(&counts->pending) && (!allows_snapshot || log_init(&counts->deferred));
}

uint64_t refcount_get_footprint(uint64_t arena_size, bool allows_snapshot) {
    return (allows_snapshot ? 4 : 3) * log_get_footprint(arena_size);
}

ALWAYS_INLINE void queue_decrement(RefCounts *counts, CellStack *queue, Ref cell) {
    if (!cell_stack_push(queue, cell))
        counts->has_lost_decrement = true;
}

void refcount_log_store(RefCounts *counts, SlotId slot) {
    *get_unlogged_word(slot.bits) ^= get_unlogged_bit(slot.bits);
    const Ref *old_edge = slot_get_edge(slot);
    if (old_edge)
        queue_decrement(counts, &counts->released, *old_edge);
    if (!log_append(&counts->logged_slots, log_entry_from_slot(slot)))
        counts->has_lost_increment = true;
}

void refcount_clear_log(RefCounts *counts) {
    const Ref *entry = cell_stack_cells(&counts->logged_slots);
    for (const Ref *end = entry + counts->logged_slots.count; entry < end; entry++)
        *get_unlogged_word(entry->offset) |= get_unlogged_bit(entry->offset);
    log_clear(&counts->logged_slots);
}

bool refcount_is_logged(UNUSED const Cell *source, const Ref *slot) {
    uint32_t offset = ref_from_pointer(slot).offset;
    return !(*get_unlogged_word(offset) & get_unlogged_bit(offset));
}

ALWAYS_INLINE void release_root(Ref *edge, void *context) {
    RefCounts *counts = context;
    if (((const Cell *)cell_at(*edge))->gc_bits != counts->max_count)
        queue_decrement(counts, &counts->released, *edge);
}

ALWAYS_INLINE void count_edge(Ref *edge, void *counts) {
    Cell *cell = cell_at(*edge);
    cell->gc_bits += cell->gc_bits != ((const RefCounts *)counts)->max_count;
}

ALWAYS_INLINE void count_cell_edges(Ref cell, void *counts) {
    refcount_scan_cell(cell_at(cell), count_edge, counts);
}

ALWAYS_INLINE void reset_count(Ref ref, void *counts) {
    Cell *cell = cell_at(ref);
    cell->gc_bits = 0;
    ((RefCounts *)counts)->old_bytes += cell->size;
}

void refcount_recount(RefCounts *counts, const PageSpace *pages) {
    log_clear(&counts->logged_slots);
    log_clear(&counts->released);
    log_clear(&counts->pending);
    log_clear(&counts->deferred);
    counts->old_bytes = counts->has_lost_increment = counts->has_lost_decrement = 0;
    counts->stage = TRACE_IDLE;
    live_for_each_cell(page_space_get_marks(pages), 0, pages->end, reset_count, counts);
    live_for_each_cell(page_space_get_marks(pages), 0, pages->end, count_cell_edges, counts);
    heap_roots()->header.gc_bits = (uint8_t)counts->max_count;
    scan_roots(count_edge, counts);
    scan_roots(release_root, counts);
}

ALWAYS_INLINE void increment_target(Ref *edge, void *context) {
    CountCursor *cursor = context;
    size_t offset = edge->offset;
    Cell *cell = (Cell *)(cursor->base + offset);
    uint8_t count = cell->gc_bits;
    if (count == cursor->max_count)
        return;
    cell->gc_bits = count + 1;
    if (count > 0)
        return;
    cursor->bytes += cell->size;
    live_set(cursor->old_marks, offset, cell->size);
    if (cell->kind == CELL_OBJECT || !cell_has_trait(cell, TRAIT_LEAF))
        push_cell(cursor, (Ref){(uint32_t)offset}, &cursor->counts->has_lost_increment);
}

ALWAYS_INLINE void increment_and_record_target(Ref *edge, void *context) {
    const CountCursor *cursor = context;
    const Cell *cell = (const Cell *)(cursor->base + edge->offset);
    snapshot_marker_record_reference(cursor->snapshot, cursor->trace_marks, *edge, cell,
                                     cell->gc_bits == 0);
    increment_target(edge, context);
}

static bool has_no_count(const Table *table) {
    return table->header.gc_bits == 0;
}

static bool is_freed(const Table *table) {
    return !(table->header.flags & TABLE_LISTED);
}

/* `pending` is empty, so it serves as the stack of promoted cells that are not yet scanned. */
ALWAYS_INLINE bool apply_increments(RefCounts *counts, PageSpace *pages, SnapshotMarker *snapshot,
                                    EdgeVisitor increment) {
    phase_enter(PHASE_INCREMENT);
    if (counts->has_lost_increment)
        return false;
    CountCursor cursor = open_cursor(counts, pages);
    cursor.snapshot = snapshot;
    scan_roots(increment, &cursor);
    const Ref *entry = cell_stack_cells(&counts->logged_slots);
    for (const Ref *end = entry + counts->logged_slots.count;; entry++) {
        while (stack_cursor_has_cells(cursor.pending)) {
            Cell *cell = (Cell *)(cursor.base + (--cursor.pending.top)->offset);
            cell_prefetch_earlier(cell);
            refcount_scan_cell(cell, increment, &cursor);
        }
        if (entry == end)
            break;
        Ref *edge = slot_get_edge(log_entry_to_slot(*entry));
        if (edge)
            increment(edge, &cursor);
    }
    if (counts->has_lost_increment)
        return false;
    counts->old_bytes += (uint32_t)cursor.bytes;
    tables_remove_dead(has_no_count);
    tables_clear_modified();

    swap_stacks(&counts->pending, &counts->released);
    log_clear(&counts->released);
    scan_roots(release_root, counts);
    return true;
}

bool refcount_apply_increments(RefCounts *counts, PageSpace *pages) {
    return apply_increments(counts, pages, NULL, increment_target);
}

bool refcount_apply_snapshot_increments(RefCounts *counts, PageSpace *pages,
                                        SnapshotMarker *marker) {
    return apply_increments(counts, pages, marker, increment_and_record_target);
}

void refcount_add_decrement(RefCounts *counts, Ref cell) {
    queue_decrement(counts, &counts->pending, cell);
}

void refcount_defer_frees(RefCounts *counts) {
    phase_enter(PHASE_DECREMENT);
    const Ref *entry = cell_stack_cells(&counts->pending);
    for (const Ref *end = entry + counts->pending.count; entry < end; entry++) {
        Cell *cell = cell_at(*entry);
        if (cell->gc_bits == 1)
            queue_decrement(counts, &counts->deferred, *entry);
        else
            cell->gc_bits -= cell->gc_bits != counts->max_count;
    }
    counts->pending.count = 0;
}

void refcount_end_trace(RefCounts *counts, const PageSpace *pages) {
    if (counts->stage == TRACE_SNAPSHOT) {
        refcount_defer_frees(counts);
        swap_stacks(&counts->pending, &counts->deferred);
    }
    counts->stage = TRACE_FREEING;
    counts->garbage_index = 0;
    counts->garbage_end = (uint32_t)live_get_word_index(pages->end);
}

/* A last decrement is left on the stack, for the loop to free the cell. */
ALWAYS_INLINE void decrement_target(Ref *edge, void *context) {
    CountCursor *cursor = context;
    Cell *cell = (Cell *)(cursor->base + edge->offset);
    uint8_t count = cell->gc_bits;
    if (count == cursor->max_count)
        return;
    if (count > 1)
        cell->gc_bits = count - 1;
    else
        push_cell(cursor, *edge, &cursor->counts->has_lost_decrement);
}

/* An unmarked cell is freed whatever its count. */
ALWAYS_INLINE void decrement_marked_target(Ref *edge, void *context) {
    if (live_test(((const CountCursor *)context)->trace_marks, edge->offset))
        decrement_target(edge, context);
}

/* Returns the next old cell that the trace did not mark. If there is none, enters TRACE_IDLE and
 * returns null. */
ALWAYS_INLINE Ref find_unmarked_cell(const CountCursor *cursor, size_t *word_index, size_t end) {
    for (; *word_index < end; ++*word_index) {
        uint64_t garbage = cursor->old_marks[*word_index] & ~cursor->trace_marks[*word_index];
        if (garbage)
            return (Ref){(uint32_t)(*word_index << LIVE_WORD_SHIFT) +
                         (uint32_t)__builtin_ctzll(garbage) * CELL_ALIGNMENT};
    }
    cursor->counts->stage = TRACE_IDLE;
    return REF_NULL;
}

/* Returns whether it freed a listed table. `follows_trace` is a constant. */
ALWAYS_INLINE bool apply_decrements(bool follows_trace, RefCounts *counts, PageSpace *pages,
                                    size_t budget) {
    CountCursor cursor = open_cursor(counts, pages);
    size_t word_index = counts->garbage_index, end = counts->garbage_end;
    uint32_t dirty_block = 0, block_mask = -pages->block_size;
    bool has_freed_table = false;
    while (cursor.bytes < budget) {
        Ref ref;
        if (stack_cursor_has_cells(cursor.pending)) {
            ref = *--cursor.pending.top;
            uint8_t *count = &((Cell *)(cursor.base + ref.offset))->gc_bits;
            if (*count != 1) {
                *count -= *count != cursor.max_count;
                continue;
            }
            if (follows_trace && !live_test(cursor.trace_marks, ref.offset))
                continue;
            if (!follows_trace && counts->stage == TRACE_MARKING &&
                live_test(cursor.trace_marks, ref.offset)) {
                queue_decrement(counts, &counts->released, ref);
                continue;
            }
        } else if (!follows_trace ||
                   ref_is_null(ref = find_unmarked_cell(&cursor, &word_index, end))) {
            break;
        }
        Cell *cell = (Cell *)(cursor.base + ref.offset);
        size_t size = cell->size;
        cursor.bytes += size;
        live_clear(cursor.old_marks, ref.offset, size);
        if (UNLIKELY((ref.offset & block_mask) != dirty_block) && ref.offset >= pages->image_end) {
            bool is_large = size > MEDIUM_CELL_MAX;
            page_space_set_dirty(pages,
                                 is_large ? ref.offset : (dirty_block = ref.offset & block_mask));
        }
        if (cell->kind != CELL_OBJECT && cell_has_trait(cell, TRAIT_OFFSET_KEYS) &&
            cell->flags & TABLE_LISTED) {
            if (!table_is_modified((Table *)cell))
                table_set_modified((Table *)cell);
            has_freed_table = true;
            cell->flags &= ~TABLE_LISTED;
        }
        refcount_scan_cell(cell, follows_trace ? decrement_marked_target : decrement_target,
                           &cursor);
    }
    counts->garbage_index = (uint32_t)word_index;
    stack_cursor_save(cursor.pending, &counts->pending);
    counts->old_bytes -= (uint32_t)cursor.bytes;
    return has_freed_table;
}

void refcount_apply_decrements(RefCounts *counts, PageSpace *pages, uint32_t budget) {
    if (!refcount_has_pending_work(counts))
        return;
    phase_enter(PHASE_DECREMENT);
    if (counts->stage == TRACE_FREEING ? apply_decrements(true, counts, pages, budget)
                                       : apply_decrements(false, counts, pages, budget))
        tables_remove_dead(is_freed);
}
