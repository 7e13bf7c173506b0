/* Logs: persistent lists of cells and slots, for barrier records and deferred work. A log is a
 * CellStack whose limit is proportional to the cap, so its user must handle overflow. */
#pragma once

#include "gc/parts/cell_stack.h"
#include "gc/strategy.h"

enum { LOG_INITIAL_CAPACITY = 256, LOG_MIN_LIMIT = 4096, ARENA_BYTES_PER_LOG_ENTRY = 256 };

/* A barrier requests a pause at this many entries. That bounds the log and the pause for a program
 * that stores without allocating. */
enum { LOG_PAUSE_THRESHOLD = 32 * KIB };

/* Set in an entry that is a SlotId. Slots are 4-aligned, and SlotId uses only the lowest bit. */
enum { LOG_SLOT_TAG = 2 };

ALWAYS_INLINE uint64_t log_get_footprint(uint64_t arena_size) {
    return size_max(LOG_MIN_LIMIT, arena_size / ARENA_BYTES_PER_LOG_ENTRY) * sizeof(Ref);
}

/* Empties the log, and restores its limit if a failed allocation has lowered it. */
ALWAYS_INLINE void log_clear(CellStack *log) {
    log->count = 0;
    log->limit = (uint32_t)(log_get_footprint(heap.arena.cap) / sizeof(Ref));
}

/* Returns false if the allocation fails. */
ALWAYS_INLINE bool log_init(CellStack *log) {
    log_clear(log);
    log->capacity = LOG_INITIAL_CAPACITY;
    return block_resize(&log->block, BLOCK_LASTING, LOG_INITIAL_CAPACITY * sizeof(Ref));
}

ALWAYS_INLINE bool log_needs_pause(const CellStack *log) {
    return log->count >= size_min(log->limit / 2, LOG_PAUSE_THRESHOLD);
}

/* For a barrier. Returns false on overflow, which loses `entry`. */
ALWAYS_INLINE bool log_append(CellStack *log, Ref entry) {
    bool is_appended = cell_stack_push(log, entry);
    if (UNLIKELY(log_needs_pause(log)))
        heap_request_stop();
    return is_appended;
}

ALWAYS_INLINE Ref log_entry_from_slot(SlotId slot) {
    return (Ref){slot.bits | LOG_SLOT_TAG};
}

ALWAYS_INLINE bool log_entry_is_slot(Ref entry) {
    return entry.offset & LOG_SLOT_TAG;
}

ALWAYS_INLINE SlotId log_entry_to_slot(Ref entry) {
    return (SlotId){entry.offset - LOG_SLOT_TAG};
}
