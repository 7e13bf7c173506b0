/* The object barrier's slow path, and the minor trace that starts from its log. */
#include "gc/parts/dirty_list.h"

#include "gc/phase.h"

/* Scanning this many bytes of a cell costs as much as logging one slot. */
enum { SCANNED_BYTES_PER_STORE = 64 };

bool modified_buffer_init(ModifiedBuffer *buffer) {
    barrier_set_object_mask(CELL_UNLOGGED);
    return log_init(&buffer->log);
}

/* A slot that refers to a young cell is already logged. */
static bool must_log_slot(const uint64_t *marks, const Cell *source, SlotId slot, Ref target) {
    if (live_test(marks, target.offset) || slot_is_weak(source, slot))
        return false;
    const Ref *old_target = slot_get_edge(slot);
    return !old_target || live_test(marks, old_target->offset);
}

/* Counts a store into the large cell `source`. Returns true once logging the cell is cheaper. */
static bool count_store(ModifiedBuffer *buffer, Ref source, uint32_t size) {
    StoreCounter *counter =
        &buffer->counters[table_hash_object(source) % COUNT_OF(buffer->counters)];
    if (counter->source.offset != source.offset)
        *counter = (StoreCounter){.source = source};
    return ++counter->store_count >= size / SCANNED_BYTES_PER_STORE;
}

void modified_buffer_record_store(ModifiedBuffer *buffer, const uint64_t *marks, Ref source,
                                  SlotId slot, Ref target) {
    Cell *cell = cell_at(source);
    Ref entry = source;
    if (cell->size <= MAX_LOGGED_CELL_SIZE || count_store(buffer, source, cell->size))
        cell->gc_bits = 0;
    else if (must_log_slot(marks, cell, slot, target))
        entry = log_entry_from_slot(slot);
    else
        return;
    if (!log_append(&buffer->log, entry))
        buffer->has_overflowed = true;
}

void modified_buffer_clear(ModifiedBuffer *buffer) {
    log_clear(&buffer->log);
    *buffer = (ModifiedBuffer){.log = buffer->log};
}

void modified_buffer_mark_young(ModifiedBuffer *buffer, StickyMarker *marker) {
    phase_enter(PHASE_WALK);
    sticky_marker_scan_log(marker, &buffer->log);
    modified_buffer_clear(buffer);
    sticky_marker_finish(marker, (TraceOptions){.is_minor = true});
}

static bool may_be_logged(const Cell *source, UNUSED const Ref *slot) {
    return !(source->gc_bits & CELL_UNLOGGED) || source->size > MAX_LOGGED_CELL_SIZE;
}

Violation modified_buffer_verify(const ModifiedBuffer *buffer, StickyMarker *marker,
                                 const PageSpace *pages) {
    return buffer->has_overflowed ? (Violation){}
                                  : sticky_marker_verify(marker, pages, may_be_logged);
}
