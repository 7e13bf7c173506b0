/* Lets a second thread read cells as they were at the last pause, while the mutator writes to them.
 * It needs a barrier that calls undo_log_record() before the first store into each slot.
 *
 * The log is a hash table that only grows between pauses. A slot's entry has its old reference, and
 * a modified cell's entry has the old length of its tail. The VM changes that length only after a
 * store into the cell, and never changes a cell's kind or size after a safepoint.
 *
 * The mutator's stores are not atomic, so the reader must not load a slot that is being stored to.
 * It publishes the cell that it scans, as a hazard pointer (Michael, 2004), and then searches the
 * log. The barrier adds its entries, and then waits while the hazard pointer names its cell. These
 * accesses are sequentially consistent, so either the reader finds the entry, or the barrier waits
 * until the reader has finished. */
#pragma once

#include "gc/scan.h"
#include "gc/strategy.h"

#include <stdatomic.h>

/* The low half is the offset of a cell or a slot, and the high half is its old value. 0 if unused.
 */
typedef _Atomic uint64_t UndoEntry;

typedef struct {
    Block entries;
    uint32_t capacity; /* a power of two */
    uint32_t count;
    uint32_t hash_shift;
    _Atomic uint64_t hazard; /* the cell's offset; the high half identifies the piece of it */
} UndoLog;

/* Call in a pause. Empties the log, and sizes it for about `store_count` stores into a heap of
 * `heap_size` bytes. If the host allocation fails, it keeps its capacity, which may be 0. */
void undo_log_reset(UndoLog *log, uint32_t store_count, uint32_t heap_size);
void undo_log_destroy(UndoLog *log);
uint64_t undo_log_get_footprint(uint64_t arena_size);

/* For the barrier. Requests a pause when the log is nearly full, and joins the reader when it is
 * full. */
void undo_log_record(UndoLog *log, Ref source, SlotId slot);

/* The reader's copy of the log's constants, which stays in registers. */
typedef struct {
    UndoLog *log;
    UndoEntry *entries;
    uint32_t index_mask, hash_shift;
} UndoReader;

ALWAYS_INLINE UndoReader undo_log_open_reader(UndoLog *log) {
    return (UndoReader){log, block_data(log->entries), log->capacity - 1, log->hash_shift};
}

/* Returns the entry for `offset`, or else 0. Sets `*index` to its index, or to an unused one. */
ALWAYS_INLINE uint64_t undo_log_find_entry(UndoReader reader, uint32_t offset, uint32_t *index) {
    for (*index = offset * 0x9E3779B1U >> reader.hash_shift;;
         *index = (*index + 1) & reader.index_mask) {
        uint64_t entry = reader.entries[*index];
        if (LIKELY(entry == 0) || (uint32_t)entry == offset)
            return entry;
    }
}

/* Blocks stores into `cell` until the next call or undo_log_unprotect_cell(). `piece` must differ
 * between consecutive calls for one cell. Returns 0 if `cell` is unmodified and can be scanned as
 * usual, and otherwise its entry. */
ALWAYS_INLINE uint64_t undo_log_protect_cell(UndoReader reader, uint32_t cell, uint32_t piece) {
    reader.log->hazard = (uint64_t)piece << 32 | cell;
    return undo_log_find_entry(reader, cell, &(uint32_t){});
}

ALWAYS_INLINE void undo_log_unprotect_cell(UndoLog *log) {
    log->hazard = 0;
}

/* Visits the old references in bytes [from, to) of the protected cell whose entry is `cell_entry`,
 * in the order of cell_scan(). `visit` gets a copy of each reference. */
void undo_log_scan_cell(UndoLog *log, uint64_t cell_entry, uint32_t from, uint32_t to,
                        EdgeVisitor visit, void *context);
