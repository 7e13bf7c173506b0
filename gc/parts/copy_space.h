/* A copying space for old cells, in the blocks of a page space. Copies are bump-allocated. A major
 * collection makes every block from-space, copies the live cells into new blocks and frees the old
 * ones, which is semispace collection without a fixed address for either half. */
#pragma once

#include "gc/parts/trace.h"

typedef struct {
    uint32_t size;       /* of its blocks; a major collection may need as much again */
    uint32_t last_block; /* the block that received the last copy, or 0 */
    uint32_t can_resume; /* the next copy may use the remainder of `last_block` */
} CopySpace;

ToSpace copy_space_as_to_space(CopySpace *space);

/* Call before a major trace. Makes every block from-space, and returns their size. */
uint32_t copy_space_flip(CopySpace *space, PageSpace *pages);

/* Sweeps the page space, freeing the blocks that contain no marked cell. */
void copy_space_sweep(CopySpace *space, PageSpace *pages, CollectionKind kind);

/* Visits the cells of the whole page space. */
void copy_space_for_each_cell(const PageSpace *pages, CellVisitor visit, void *context);
