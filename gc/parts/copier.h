/* Cheney's breadth-first copying into one contiguous to-space. */
#pragma once

#include "gc/parts/trace.h"

typedef struct {
    Trace trace;
    uint32_t start; /* the offset of the first copy */
} Copier;

/* Prepares to copy the cells at or above `min_offset` in the arena at `origin` to `destination` in
 * the heap's arena, which may be the same. The to-space must hold all of them, and 16 bytes more,
 * which a copy may overwrite. */
void copier_init(Copier *copier, const uint8_t *origin, uint32_t min_offset, uint32_t destination);

/* Copies Roots to offset 0 and leaves `gap` bytes after it, which the caller must fill with a free
 * cell. */
void copier_copy_roots(Copier *copier, uint32_t gap);

/* Copies the targets of the slots at the arena offsets `slots`, each of which refers to a cell at
 * or above `min_offset`. A SlotConsumer. */
void copier_copy_slots(void *copier, const uint32_t *slots, size_t count);

/* Copies every cell that is reachable from the copies so far, including through weak tables.
 * Returns the end of the copies. Call tables_rehash() afterwards. */
uint32_t copier_finish(Copier *copier);
