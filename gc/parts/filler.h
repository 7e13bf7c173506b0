/* Support for `heap.checks.move_all`. A compacting collector would not move a heap without garbage,
 * so every other collection inserts a free cell before the first movable one. */
#pragma once

#include "gc/arena.h"
#include "gc/parts/free_cells.h"

enum { FILLER_SIZE = CELL_MIN_SIZE };

/* Returns whether to insert a filler at `first`, the first movable offset of `length` bytes. */
ALWAYS_INLINE bool filler_is_required(uint32_t first, uint32_t length) {
    return UNLIKELY(heap.checks.move_all) && first < length &&
           ((const Cell *)cell_at((Ref){first}))->kind != CELL_FREE &&
           arena_reach((uint64_t)length + FILLER_SIZE) == HEAP_OK;
}

ALWAYS_INLINE void filler_write(uint32_t offset) {
    free_cell_write(offset, offset + FILLER_SIZE);
}
