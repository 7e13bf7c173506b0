/* The blocks of a copying space. The mark bitmap covers its cells, so it needs no other table. */
#include "gc/parts/copy_space.h"

static Bump acquire_copy_range(void *context, PageSpace *pages, uint32_t size) {
    CopySpace *space = context;
    Bump range = {space->last_block, space->last_block + pages->block_size};
    if (space->can_resume) {
        space->can_resume = false;
        range.cursor = live_find_dead(page_space_get_marks(pages), range.cursor, range.limit);
        if (range.limit - range.cursor > size) {
            page_space_set_dirty(pages, space->last_block);
            return range;
        }
    }
    if (page_space_add_block(pages, REGION_BLOCK, &range) == HEAP_OK) {
        space->size += pages->block_size;
        space->last_block = range.cursor;
    }
    return range;
}

ToSpace copy_space_as_to_space(CopySpace *space) {
    return (ToSpace){acquire_copy_range, space};
}

uint32_t copy_space_flip(CopySpace *space, PageSpace *pages) {
    for (uint32_t block = 0; block < pages->end; block += pages->block_size)
        if (*page_space_get_kind(pages, block) == REGION_BLOCK)
            page_space_set_from_space(pages, block);
    uint32_t size = space->size;
    *space = (CopySpace){};
    return size;
}

/* A from-space block has marked cells only if the to-space was exhausted. */
static bool sweep_block(void *context, PageSpace *pages, uint32_t block, UNUSED RegionKind kind) {
    if (!(*page_space_get_kind(pages, block) & REGION_FROM_SPACE))
        return true;
    if (!live_has_any(page_space_get_marks(pages), block, pages->block_size))
        return false;
    ((CopySpace *)context)->size += pages->block_size;
    page_space_poison_gaps(pages, block);
    return true;
}

void copy_space_sweep(CopySpace *space, PageSpace *pages, CollectionKind kind) {
    page_space_sweep_now(pages, (BlockSweeper){sweep_block, space}, kind);
    space->can_resume = space->last_block != 0;
}

static void walk_region(const PageSpace *pages, Bump region, UNUSED RegionKind kind,
                        CellVisitor visit, void *context) {
    live_for_each_cell(page_space_get_marks(pages), region.cursor, region.limit, visit, context);
}

void copy_space_for_each_cell(const PageSpace *pages, CellVisitor visit, void *context) {
    page_space_for_each_cell(pages, walk_region, visit, context);
}
