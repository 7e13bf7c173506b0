/* The slot buffer, and the walk over the old region that fills it. */
#include "gc/parts/remembered.h"

#include "gc/barrier.h"
#include "gc/fields.h"
#include "gc/phase.h"
#include "gc/scan.h"

bool remembered_init(Remembered *remembered, uint32_t old_end, OldScanner scan) {
    *remembered = (Remembered){.old_end = old_end, .scan = scan};
    if (!block_resize(&remembered->block, BLOCK_SCRATCH, REMEMBERED_FOOTPRINT))
        return false;
    remembered->slots = block_data(remembered->block);
    return true;
}

void remembered_destroy(Remembered *remembered) {
    block_free(&remembered->block);
}

static COLD void flush_full_buffer(Remembered *remembered) {
    remembered->consume(remembered->context, remembered->slots, remembered->count);
    remembered->count = 0;
    remembered->is_complete = false;
    phase_enter(PHASE_WALK);
}

NEVER_INLINE void remembered_add(Ref *edge, void *context) {
    Remembered *remembered = context;
    remembered->slots[remembered->count++] = ref_from_pointer(edge).offset;
    if (UNLIKELY(remembered->count == REMEMBERED_CAPACITY))
        flush_full_buffer(remembered);
}

void remembered_process(Remembered *remembered, SlotConsumer consume, void *context) {
    remembered->consume = consume;
    remembered->context = context;
    if (!remembered->is_complete) {
        phase_enter(PHASE_WALK);
        remembered->count = 0;
        remembered->is_complete = true;
        remembered->scan(remembered, remembered->old_end);
    }
    consume(context, remembered->slots, remembered->count);
}

void remembered_add_unbarriered(Remembered *remembered, uint32_t old_end) {
    Scan scan = {.min_offset = old_end, .visit = remembered_add, .context = remembered};
    Ref stack = heap_roots()->stack.target;
    if (!ref_is_null(stack) && stack.offset < old_end)
        scan_cell_of_kind(CELL_STACK, cell_at(stack), scan);
    scan_cell_of_kind(CELL_ROOTS, &heap_roots()->header, scan);
}

/* A replaced stack is dead, and only a walk would update it. If a strategy walks in only some
 * collections, its slots are stale. */
ALWAYS_INLINE bool is_replaced_stack(const Cell *cell) {
    return UNLIKELY(cell->kind == CELL_STACK) && cell != slot_get_cell(heap_roots()->stack);
}

void remembered_walk(Remembered *remembered, uint32_t old_end) {
    for (uint8_t *at = heap.base, *end = at + old_end; at < end;) {
        Cell *cell = (Cell *)at;
        at += cell->size;
        if (!is_replaced_stack(cell))
            cell_scan(cell, old_end, remembered_add, remembered);
    }
}

typedef struct {
    Remembered *remembered;
    uint32_t old_end;
} GenericWalk;

ALWAYS_INLINE void visit_old_slot(const Cell *cell, uint32_t offset, bool holds_value,
                                  void *context) {
    const GenericWalk *walk = context;
    Ref *slot = (Ref *)((uint8_t *)cell + offset);
    if (UNLIKELY(slot->offset >= walk->old_end) && (!holds_value || value_is_ref(*(Value *)slot)))
        remembered_add(slot, walk->remembered);
}

void remembered_walk_generically(Remembered *remembered, uint32_t old_end) {
    SlotTables tables[CELL_KIND_COUNT];
    for (CellKind kind = 0; kind < CELL_KIND_COUNT; kind++)
        tables[kind] = cell_get_slot_tables(kind);
    GenericWalk walk = {remembered, old_end};
    for (uint8_t *at = heap.base, *end = at + old_end; at < end;) {
        const Cell *cell = (Cell *)at;
        at += cell->size;
        if (!cell_has_trait(cell, TRAIT_LEAF) && !is_replaced_stack(cell))
            cell_visit_slots(cell, tables[cell->kind], visit_old_slot, &walk);
    }
}
