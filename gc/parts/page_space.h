/* The page allocator beneath the spaces that share an arena. After the base image, the arena
 * consists of regions of 1 KiB pages, each placed at the lowest offset where it fits. A region is
 * either one large cell, which never moves, or an aligned block that a space fills with smaller
 * cells. The image's cells can die, but their memory is not reused.
 *
 * The mark bitmap covers the cells that a collection has retained; new cells are unmarked. Sweeping
 * frees what is unmarked, and never reads a dead cell in a block.
 *
 * The barrier's table grows with the side tables. Under the field barrier, the slots of new cells
 * have their bits clear, and a sweep sets the bits of every region that it retains. */
#pragma once

#include "gc/parts/live_range.h"

enum { SPACE_PAGE_SHIFT = 10, SPACE_PAGE_SIZE = 1 << SPACE_PAGE_SHIFT };

/* The kind of region that starts at a page. A space may use several kinds from REGION_BLOCK up. */
typedef enum {
    REGION_FREE,
    REGION_CONTINUED,
    REGION_IMAGE,
    REGION_LARGE,
    REGION_SURVIVOR, /* a to-space block whose cells stay young; a sweep makes it a nursery block */
    REGION_BLOCK,
} RegionKind;

/* Flags in a page's kind. */
enum {
    /* On every page of a block whose cells the next trace copies. Between collections these are the
     * nursery's blocks. A sweep clears it, so the block's space inherits any cells left in place.
     */
    REGION_FROM_SPACE = 1 << 6,
    /* On the first page of a region that the next minor sweep must visit. */
    REGION_DIRTY = 1 << 7,
};

/* The side tables, which all grow with the arena. */
typedef enum {
    SIDE_PAGE_KINDS,
    SIDE_DIRTY_REGIONS,
    SIDE_MARKS,
    SIDE_SECOND_MARKS,
    SIDE_LINES,
    SIDE_BLOCKS,
    SIDE_CROSSING_MAP,
    SIDE_TABLE_COUNT,
} SideTable;

typedef struct {
    Block tables[SIDE_TABLE_COUNT];
    uint8_t shifts[SIDE_TABLE_COUNT]; /* log2 of the arena bytes per table byte; 0 if unused */
    uint32_t covered_size;            /* the arena bytes that the tables cover */
    uint32_t block_size;
    uint32_t extra_reserve; /* added to the reserve below the cap */
    uint32_t default_limit; /* the offset at which that reserve starts */
    uint32_t copy_limit;    /* replaces the limit from page_space_begin_copying() to the sweep */
    uint32_t image_end, end;
    uint32_t used_bytes; /* in regions */
    uint32_t dirty_count;
    uint32_t block_cursor, large_cursor; /* the pages at which searches resume */
    uint32_t longest_skipped_run;        /* in pages, of the free runs below `large_cursor` */
    uint32_t sweep_cursor, sweep_end;    /* a full sweep is in progress while these differ */
} PageSpace;

/* Set `block_size`, `extra_reserve`, the barrier and the optional tables' shifts first. Marks the
 * image's cells, and gives the large size class its own bump allocator. */
HeapStatus page_space_init(PageSpace *pages, uint32_t image_size);

/* Returns the size of the arena, the tables that every page space has, and the table of `barrier`.
 */
uint64_t page_space_get_footprint(uint64_t arena_size, BarrierKind barrier);

/* Returns the size of one optional table. */
uint64_t side_table_get_footprint(uint64_t arena_size, uint32_t shift);

ALWAYS_INLINE void *page_space_get_table(const PageSpace *pages, SideTable table) {
    return block_data(pages->tables[table]);
}

ALWAYS_INLINE uint64_t *page_space_get_marks(const PageSpace *pages) {
    return page_space_get_table(pages, SIDE_MARKS);
}

/* Returns the RegionKind and flags of the page that contains `offset`. */
ALWAYS_INLINE uint8_t *page_space_get_kind(const PageSpace *pages, uint32_t offset) {
    return (uint8_t *)page_space_get_table(pages, SIDE_PAGE_KINDS) + (offset >> SPACE_PAGE_SHIFT);
}

ALWAYS_INLINE uint32_t *page_space_get_dirty_regions(const PageSpace *pages) {
    return page_space_get_table(pages, SIDE_DIRTY_REGIONS);
}

ALWAYS_INLINE void page_space_set_dirty(PageSpace *pages, uint32_t region) {
    uint8_t *kind = page_space_get_kind(pages, region);
    if (!(*kind & REGION_DIRTY)) {
        *kind |= REGION_DIRTY;
        page_space_get_dirty_regions(pages)[pages->dirty_count++] = region;
    }
}

/* Makes `block` a from-space block of kind REGION_BLOCK. */
void page_space_set_from_space(PageSpace *pages, uint32_t block);

ALWAYS_INLINE uint32_t page_space_get_block(const PageSpace *pages, uint32_t offset) {
    return offset & -pages->block_size;
}

ALWAYS_INLINE bool heap_is_reserve_enabled(void) {
    return heap.arena.limit == heap.arena.cap;
}

/* The program allocates no cell above this offset, even in a region with free bytes, so that the
 * reserve is free for the next out-of-memory handler. */
ALWAYS_INLINE uint32_t page_space_get_mutator_limit(const PageSpace *pages) {
    return heap_is_reserve_enabled() ? heap.arena.cap : pages->default_limit;
}

ALWAYS_INLINE uint32_t page_space_get_limit(const PageSpace *pages) {
    return pages->copy_limit ? pages->copy_limit : page_space_get_mutator_limit(pages);
}

/* These return the offset for the next block or large cell. It may lie beyond `end`. */
uint32_t page_space_find_block(PageSpace *pages);
uint32_t page_space_find_large(PageSpace *pages, uint32_t size);

/* Returns the value for `Survivors.occupied`: the cap, unless a block is free below the reserve. */
uint32_t page_space_get_occupied_bytes(PageSpace *pages);

/* Creates a dirty region at `offset`. The side tables may move, except during copying. */
HeapStatus page_space_add_region(PageSpace *pages, uint32_t offset, uint32_t size, RegionKind kind);

/* Creates a dirty block of `kind` at the lowest free offset, and stores its range in `*block`. */
HeapStatus page_space_add_block(PageSpace *pages, RegionKind kind, Bump *block);

/* The vtable's `refill` for a cell that gets its own region. */
HeapStatus page_space_refill_large(PageSpace *pages, Bump *bump, uint32_t size);

/* bump_grant() for a range that starts at a multiple of 32. Clears its field barrier bits. */
void page_space_grant(Bump *bump, uint32_t from, uint32_t to);

/* Empties `bump`, and covers its remainder with a free cell. */
void page_space_retire(Bump *bump);

/* Returns the offset above which no copy may lie. Copies may use all of `extra_reserve` but a
 * block.
 */
ALWAYS_INLINE uint32_t page_space_get_copy_ceiling(const PageSpace *pages) {
    if (heap_is_reserve_enabled())
        return heap.arena.cap;
    return heap.arena.limit - (uint32_t)size_min(pages->block_size, heap.arena.limit);
}

/* Call before a trace that copies. Until the sweep, to-spaces may extend `end` by `max_growth`
 * bytes, or fewer at the cap or if an allocation fails, and the side tables do not move. */
void page_space_begin_copying(PageSpace *pages, uint64_t max_growth);

/* How a space's blocks are swept. */
typedef struct {
    /* Returns false if `block` is empty, which frees it. */
    bool (*sweep_block)(void *space, PageSpace *pages, uint32_t block, RegionKind kind);
    void *space;
} BlockSweeper;

/* For a sweeper that retains `block`: calls arena_note_free() on its unmarked bytes. */
COLD void page_space_poison_gaps(const PageSpace *pages, uint32_t block);

/* The minor sweep. */
void page_space_sweep_dirty(PageSpace *pages, BlockSweeper sweeper);

/* A full sweep of the regions that exist when it begins, `amount` bytes of arena at a time. */
void page_space_begin_sweep(PageSpace *pages);
void page_space_sweep(PageSpace *pages, BlockSweeper sweeper, uint32_t amount);

ALWAYS_INLINE bool page_space_is_sweeping(const PageSpace *pages) {
    return pages->sweep_cursor < pages->sweep_end;
}

/* A minor or a full sweep in one pause. */
void page_space_sweep_now(PageSpace *pages, BlockSweeper sweeper, CollectionKind kind);

/* Visits the cells of the image or of one block, which is `region`. */
typedef void (*RegionWalker)(const PageSpace *pages, Bump region, RegionKind kind,
                             CellVisitor visit, void *context);

/* Visits the large cells and the cells of from-space blocks, and calls `walk` for the others. */
void page_space_for_each_cell(const PageSpace *pages, RegionWalker walk, CellVisitor visit,
                              void *context);
