/* The bump space: contiguous cells from offset 0, with bump 0 for every size. It is the whole
 * arena, so it has no state, and its functions have the vtable's types. */
#pragma once

#include "gc/strategy.h"

HeapStatus bump_space_start(uint32_t image_size);

/* Requests a collection once the space's length reaches the threshold. */
HeapStatus bump_space_refill(Bump *bump, uint32_t size);

void bump_space_each_cell(CellVisitor visit, void *context);

ALWAYS_INLINE uint32_t bump_space_length(void) {
    return heap.bumps[0].cursor;
}

/* Ends a collection that left its survivors in the first `survivors.live` bytes, or
 * `survivors.occupied` if that is more. Reports it, resizes the arena and resumes allocation
 * there. */
void bump_space_collected(CollectionKind kind, Survivors survivors);
