/* The barrier's side of the undo log, and the scan of a modified cell. */
#include "gc/parts/undo_log.h"

#include "gc/bytes.h"
#include "gc/concurrent.h"
#include "gc/fields.h"

enum {
    MIN_CAPACITY = 1024,
    HEAP_BYTES_PER_ENTRY = 256,
    ENTRIES_PER_STORE = 4, /* one for the slot and one for the cell, at a load factor of 1/2 */
};

uint64_t undo_log_get_footprint(uint64_t arena_size) {
    return size_max(MIN_CAPACITY, arena_size / HEAP_BYTES_PER_ENTRY) * sizeof(UndoEntry);
}

void undo_log_reset(UndoLog *log, uint32_t store_count, uint32_t heap_size) {
    size_t capacity = MIN_CAPACITY;
    while (capacity < (size_t)store_count * ENTRIES_PER_STORE &&
           2 * capacity * sizeof(UndoEntry) <= undo_log_get_footprint(heap_size))
        capacity *= 2;
    if (log->count > 0)
        bytes_fill_words(block_data(log->entries), 0, log->capacity);
    log->count = 0;
    if (capacity <= log->capacity ||
        !block_resize(&log->entries, BLOCK_LASTING, capacity * sizeof(UndoEntry)))
        return;
    log->capacity = (uint32_t)capacity;
    log->hash_shift = 32 - (uint32_t)__builtin_ctzll(capacity);
}

void undo_log_destroy(UndoLog *log) {
    block_free(&log->entries);
    log->capacity = log->count = 0;
}

/* Returns the offset in `cell` at which the slots of its tail end, or 0 if none is traced. */
static uint32_t get_traced_tail_end(const Cell *cell) {
    const CellLayout *layout = cell_get_layout(cell->kind);
    bool has_slots = layout->tail == TAIL_VALUES ||
                     (layout->tail == TAIL_ENTRIES && !cell_has_trait(cell, TRAIT_EPHEMERONS));
    return has_slots ? (uint32_t)cell_get_tail_end(cell, layout) : 0;
}

ALWAYS_INLINE void add_entry(UndoReader reader, uint32_t index, uint32_t offset, uint32_t value) {
    reader.entries[index] = (uint64_t)value << 32 | offset;
    reader.log->count++;
}

void undo_log_record(UndoLog *log, Ref source, SlotId slot) {
    if (UNLIKELY(log->count >= log->capacity / 4 * 3)) {
        heap_request_stop();
        if (log->count >= log->capacity / 8 * 7)
            return concurrent_join();
    }
    UndoReader reader = undo_log_open_reader(log);
    uint32_t index;
    if (!undo_log_find_entry(reader, source.offset, &index))
        add_entry(reader, index, source.offset, get_traced_tail_end(cell_at(source)));
    const Ref *edge = slot_get_edge(slot);
    if (!undo_log_find_entry(reader, slot_get_offset(slot), &index))
        add_entry(reader, index, slot_get_offset(slot), edge ? edge->offset : 0);

    uint64_t hazard = log->hazard;
    while (UNLIKELY((uint32_t)hazard == source.offset) && log->hazard == hazard)
        concurrent_yield();
}

ALWAYS_INLINE void scan_slot(UndoReader reader, SlotId slot, EdgeVisitor visit, void *context) {
    uint64_t entry = undo_log_find_entry(reader, slot_get_offset(slot), &(uint32_t){});
    const Ref *edge = entry ? NULL : slot_get_edge(slot);
    Ref target = edge ? *edge : (Ref){(uint32_t)(entry >> 32)};
    if (!ref_is_null(target))
        visit(&target, context);
}

void undo_log_scan_cell(UndoLog *log, uint64_t cell_entry, uint32_t from, uint32_t to,
                        EdgeVisitor visit, void *context) {
    UndoReader reader = undo_log_open_reader(log);
    Ref cell = {(uint32_t)cell_entry};
    CellKind kind = ((const Cell *)cell_at(cell))->kind;
    for (const uint8_t *slot = cell_get_fixed_slots(kind); *slot; slot++)
        if (*slot >= from && *slot < to)
            scan_slot(reader, (SlotId){cell.offset + *slot}, visit, context);

    const CellLayout *layout = cell_get_layout(kind);
    uint32_t end = (uint32_t)size_min(to, cell_entry >> 32);
    for (uint32_t offset = (uint32_t)size_max(from, layout->tail_offset); offset < end;
         offset += sizeof(ValueSlot))
        if (layout->tail == TAIL_VALUES ||
            (offset - layout->tail_offset) % sizeof(TableEntry) < offsetof(TableEntry, hash))
            scan_slot(reader, (SlotId){(cell.offset + offset) | 1}, visit, context);
}
