/* The object barrier's modified buffer: the old cells that have been stored into since the last
 * collection, where a cell is old if it is marked.
 *
 * The barrier reports the first store of a reference into a cell with CELL_UNLOGGED, which is then
 * logged and loses that bit. A cell over MAX_LOGGED_CELL_SIZE keeps the bit and has its slots
 * logged instead, until that has cost as much as scanning it would. */
#pragma once

#include "gc/parts/sticky_marker.h"

enum { MAX_LOGGED_CELL_SIZE = 2 * KIB };

typedef struct {
    Ref source;
    uint32_t store_count;
} StoreCounter;

typedef struct {
    CellStack log;
    StoreCounter counters[8]; /* for some of the large cells, by hash */
    uint32_t has_overflowed;  /* so the next collection must be full */
} ModifiedBuffer;

/* For a state `Type` whose ModifiedBuffer is `member`. */
#define MODIFIED_BUFFER_COUNTERS(Type, member)                                                     \
    COUNTER_REMEMBERED(strategy_counter_read_uint32, offsetof(Type, member.log.count)),            \
        COUNTER_BARRIER_SLOW_PATHS

/* Sets the barrier's mask. Returns false if the allocation fails. */
bool modified_buffer_init(ModifiedBuffer *buffer);

/* The barrier's slow path. `marks` is the mark bitmap. */
void modified_buffer_record_store(ModifiedBuffer *buffer, const uint64_t *marks, Ref source,
                                  SlotId slot, Ref target);

/* Call when a trace has consumed the log, or will scan every cell. Scanning sets CELL_UNLOGGED. */
void modified_buffer_clear(ModifiedBuffer *buffer);

/* A non-moving minor trace: marks the young cells that are reachable from the roots and the log. */
void modified_buffer_mark_young(ModifiedBuffer *buffer, StickyMarker *marker);

/* Checks that every old cell that refers to a young one may be in the log. */
Violation modified_buffer_verify(const ModifiedBuffer *buffer, StickyMarker *marker,
                                 const PageSpace *pages);
