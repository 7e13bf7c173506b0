/* Free cells, which keep a range walkable, and the walk over such a range. */
#pragma once

#include "gc/strategy.h"

/* Covers [from, to), which may be empty, with one free cell. */
ALWAYS_INLINE void free_cell_write(size_t from, size_t to) {
    if (from < to)
        *(Cell *)(heap.base + from) = (Cell){.kind = CELL_FREE, .size = (uint32_t)(to - from)};
}

/* Visits the contiguous cells in [from, to), each of which occupies at least `stride` bytes. Skips
 * free cells and the free ranges of the first `bump_count` of `bumps`. */
void cells_walk(uint32_t from, uint32_t to, uint32_t stride, const Bump *bumps, size_t bump_count,
                CellVisitor visit, void *context);
