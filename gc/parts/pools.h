/* The free-list space: size-class pools in a page space. Each 4 KiB block holds slots of one size,
 * and each pool has a free list whose entries are runs of free slots.
 *
 * Every small size has a pool and a bump allocator, which takes a whole run at a time. A medium
 * cell is rounded up to the largest slot size of which as many fit in a block, and takes the slow
 * path.
 */
#pragma once

#include "gc/parts/page_space.h"

enum {
    POOL_BLOCK_SIZE = 4 * KIB,
    POOL_MIN_SLOT_COUNT = 3,
    POOL_CELL_MAX = POOL_BLOCK_SIZE / POOL_MIN_SLOT_COUNT / CELL_ALIGNMENT * CELL_ALIGNMENT,
    POOL_COUNT = SIZE_CLASS_MEDIUM + POOL_BLOCK_SIZE / SMALL_CELL_MAX,
};

typedef struct {
    Ref first, last;
} FreeList;

typedef struct {
    FreeList lists[POOL_COUNT];
} FreeListSpace;

/* Call before page_space_init(). Gives every size class its own bump allocator. */
void free_list_space_init(PageSpace *pages);

/* The vtable's `refill`. */
HeapStatus free_list_space_refill(FreeListSpace *space, PageSpace *pages, Bump *bump,
                                  uint32_t size);

/* Frees the unmarked cells in the regions that were allocated into since the last sweep. */
void free_list_space_sweep_dirty(FreeListSpace *space, PageSpace *pages);

/* A full sweep, `amount` bytes of arena at a time. Allocation may continue during it. */
void free_list_space_begin_sweep(FreeListSpace *space, PageSpace *pages);
void free_list_space_sweep(FreeListSpace *space, PageSpace *pages, uint32_t amount);

/* Visits the cells of the whole page space. It reads no marks, so it works during marking. */
void free_list_space_for_each_cell(const PageSpace *pages, CellVisitor visit, void *context);

/* Checks that no marked cell lies in a free list. */
Violation free_list_space_verify(const FreeListSpace *space, const PageSpace *pages);
