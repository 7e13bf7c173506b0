/* Placing, sweeping and freeing regions, and the side tables that cover them. */
#include "gc/parts/page_space.h"

#include "gc/arena.h"
#include "gc/bytes.h"
#include "gc/parts/free_cells.h"
#include "gc/phase.h"

enum {
    COVERAGE_UNIT = 64 * KIB,
    TABLE_PADDING = 16,      /* a search may read the entry for `end` */
    DIRTY_REGIONS_SHIFT = 9, /* one offset per two pages, as only the image can be smaller */
    FIELD_TABLE_SHIFT = 5,   /* see BARRIER_FIELD */
};

static size_t get_table_size(uint64_t covered_size, uint32_t shift) {
    return covered_size && shift ? (covered_size >> shift) + TABLE_PADDING : 0;
}

uint64_t side_table_get_footprint(uint64_t arena_size, uint32_t shift) {
    return get_table_size(size_round_up(arena_size, COVERAGE_UNIT), shift);
}

ALWAYS_INLINE bool has_field_table(void) {
    return heap.barrier.kind == BARRIER_FIELD;
}

/* A card is as large as a word of the mark bitmap covers. */
static uint32_t get_barrier_table_shift(BarrierKind barrier) {
    return barrier == BARRIER_FIELD  ? FIELD_TABLE_SHIFT
           : barrier == BARRIER_CARD ? LIVE_WORD_SHIFT
                                     : 0;
}

uint64_t page_space_get_footprint(uint64_t arena_size, BarrierKind barrier) {
    return arena_size + side_table_get_footprint(arena_size, SPACE_PAGE_SHIFT) +
           side_table_get_footprint(arena_size, DIRTY_REGIONS_SHIFT) +
           side_table_get_footprint(arena_size, LIVE_BYTE_SHIFT) +
           side_table_get_footprint(arena_size, get_barrier_table_shift(barrier));
}

static bool resize_tables(PageSpace *pages, uint32_t covered_size) {
    for (size_t i = 0; i < SIDE_TABLE_COUNT; i++)
        if (!block_resize(&pages->tables[i], BLOCK_LASTING,
                          get_table_size(covered_size, pages->shifts[i])))
            return false;
    uint32_t barrier_shift = get_barrier_table_shift(heap.barrier.kind);
    return !barrier_shift || barrier_resize_table(get_table_size(covered_size, barrier_shift));
}

/* The tables follow the threshold, since the arena's capacity must not affect the heap's image. */
static bool extend_tables(PageSpace *pages, uint32_t end) {
    if (end <= pages->covered_size)
        return true;
    uint64_t target = size_max(end, heap.threshold);
    uint32_t covered_size =
        (uint32_t)size_round_up(size_min(target + target / 8, heap.arena.cap), COVERAGE_UNIT);
    if (!resize_tables(pages, covered_size)) {
        resize_tables(pages, pages->covered_size);
        return false;
    }
    pages->covered_size = covered_size;
    return true;
}

static HeapStatus extend_space(PageSpace *pages, uint32_t end) {
    HeapStatus status = arena_ensure_pages(end);
    if (status != HEAP_OK)
        return status;
    if (!extend_tables(pages, end))
        return HEAP_HOST_REFUSED;
    pages->end = end;
    return HEAP_OK;
}

static void fill_field_bits(uint32_t from, uint32_t to, uint8_t bits) {
    bytes_fill(heap.barrier.table + (from >> FIELD_TABLE_SHIFT), bits,
               (to - from + (1U << FIELD_TABLE_SHIFT) - 1) >> FIELD_TABLE_SHIFT);
}

ALWAYS_INLINE uint32_t count_pages(uint32_t size) {
    return (uint32_t)(((uint64_t)size + SPACE_PAGE_SIZE - 1) >> SPACE_PAGE_SHIFT);
}

ALWAYS_INLINE void set_kinds(PageSpace *pages, uint32_t offset, uint32_t page_count,
                             uint8_t first_kind, uint8_t flags) {
    uint8_t *kinds = page_space_get_kind(pages, offset);
    bytes_fill(kinds, REGION_CONTINUED | flags, page_count);
    *kinds = first_kind | flags;
}

void page_space_set_from_space(PageSpace *pages, uint32_t block) {
    uint8_t dirty_flag = *page_space_get_kind(pages, block) & REGION_DIRTY;
    set_kinds(pages, block, count_pages(pages->block_size), REGION_BLOCK | dirty_flag,
              REGION_FROM_SPACE);
}

HeapStatus page_space_init(PageSpace *pages, uint32_t image_size) {
    pages->shifts[SIDE_PAGE_KINDS] = SPACE_PAGE_SHIFT;
    pages->shifts[SIDE_DIRTY_REGIONS] = DIRTY_REGIONS_SHIFT;
    pages->shifts[SIDE_MARKS] = LIVE_BYTE_SHIFT;
    heap_set_size_class_bump(SIZE_CLASS_LARGE, SIZE_CLASS_LARGE);
    pages->default_limit =
        heap.arena.limit - (uint32_t)size_min(pages->extra_reserve, heap.arena.limit);
    HeapStatus status = extend_space(pages, count_pages(image_size) << SPACE_PAGE_SHIFT);
    if (status != HEAP_OK)
        return status;
    pages->image_end = image_size;
    pages->used_bytes = pages->end;
    set_kinds(pages, 0, count_pages(image_size), REGION_IMAGE, 0);
    live_set(page_space_get_marks(pages), 0, image_size);
    if (has_field_table())
        fill_field_bits(0, image_size, UINT8_MAX);
    return HEAP_OK;
}

/* Returns the first run of `count` free pages at or after `page`. All pages beyond `end` are free.
 */
ALWAYS_INLINE uint32_t find_free_run(const PageSpace *pages, uint32_t page, uint32_t count,
                                     uint32_t alignment, uint32_t *longest_skipped_run) {
    const uint8_t *kinds = page_space_get_kind(pages, 0);
    uint32_t end = pages->end >> SPACE_PAGE_SHIFT;
    for (page = (uint32_t)size_min(page, end);;) {
        if (kinds[page] != REGION_FREE)
            page += (uint32_t)bytes_find(kinds + page, REGION_FREE, end - page);
        page = (uint32_t)size_round_up(page, alignment);
        if (page >= end)
            return page;
        if (kinds[page] != REGION_FREE)
            continue;
        uint32_t required_count = (uint32_t)size_min(count, end - page);
        uint32_t free_count =
            1 + (uint32_t)bytes_find_mismatch(kinds + page, kinds + page + 1, required_count - 1);
        if (free_count == required_count)
            return page;
        *longest_skipped_run = (uint32_t)size_max(*longest_skipped_run, free_count);
        page += free_count;
    }
}

uint32_t page_space_find_block(PageSpace *pages) {
    uint32_t count = pages->block_size >> SPACE_PAGE_SHIFT;
    uint32_t from = (uint32_t)size_min(pages->block_cursor, pages->end >> SPACE_PAGE_SHIFT);
    pages->block_cursor = find_free_run(pages, from & -count, count, count, &(uint32_t){});
    return pages->block_cursor << SPACE_PAGE_SHIFT;
}

uint32_t page_space_find_large(PageSpace *pages, uint32_t size) {
    uint32_t page = (uint32_t)size_min(pages->large_cursor, pages->end >> SPACE_PAGE_SHIFT);
    if (count_pages(size) <= pages->longest_skipped_run)
        page = pages->longest_skipped_run = 0;
    while (page > 0 && page_space_get_kind(pages, 0)[page - 1] == REGION_FREE)
        page--;
    pages->large_cursor =
        find_free_run(pages, page, count_pages(size), 1, &pages->longest_skipped_run);
    return pages->large_cursor << SPACE_PAGE_SHIFT;
}

uint32_t page_space_get_occupied_bytes(PageSpace *pages) {
    if ((uint64_t)page_space_find_block(pages) + pages->block_size > pages->default_limit)
        return heap.arena.cap;
    /* The margin is bounded, or a large `extra_reserve` would never let the reserve be disabled. */
    uint64_t margin = size_min(pages->extra_reserve, heap.arena.cap / 32);
    return (uint32_t)size_min((uint64_t)pages->used_bytes + pages->extra_reserve + margin,
                              heap.arena.cap);
}

HeapStatus page_space_add_region(PageSpace *pages, uint32_t offset, uint32_t size,
                                 RegionKind kind) {
    uint32_t page_count = count_pages(size);
    uint64_t end = offset + ((uint64_t)page_count << SPACE_PAGE_SHIFT);
    if (end > page_space_get_limit(pages))
        return HEAP_AT_CAP;
    if (end > pages->end) {
        HeapStatus status = extend_space(pages, (uint32_t)end);
        if (status != HEAP_OK)
            return status;
    }
    set_kinds(pages, offset, page_count, (uint8_t)kind, 0);
    pages->used_bytes += page_count << SPACE_PAGE_SHIFT;
    page_space_set_dirty(pages, offset);
    if (kind != REGION_LARGE)
        pages->block_cursor = (uint32_t)(end >> SPACE_PAGE_SHIFT);
    return HEAP_OK;
}

HeapStatus page_space_add_block(PageSpace *pages, RegionKind kind, Bump *block) {
    uint32_t offset = page_space_find_block(pages);
    HeapStatus status = page_space_add_region(pages, offset, pages->block_size, kind);
    *block = status == HEAP_OK ? (Bump){offset, offset + pages->block_size} : (Bump){};
    return status;
}

void page_space_grant(Bump *bump, uint32_t from, uint32_t to) {
    bump_grant(bump, from, to);
    if (has_field_table())
        fill_field_bits(from, to, 0);
}

HeapStatus page_space_refill_large(PageSpace *pages, Bump *bump, uint32_t size) {
    uint32_t offset = page_space_find_large(pages, size);
    HeapStatus status = page_space_add_region(pages, offset, size, REGION_LARGE);
    if (status == HEAP_OK)
        page_space_grant(bump, offset, offset + size);
    return status;
}

void page_space_retire(Bump *bump) {
    free_cell_write(bump->cursor, bump->limit);
    bump_grant(bump, 0, 0);
}

void page_space_begin_copying(PageSpace *pages, uint64_t max_growth) {
    uint32_t limit = (uint32_t)size_min(size_round_up(pages->end, pages->block_size) + max_growth,
                                        page_space_get_copy_ceiling(pages));
    pages->copy_limit = extend_tables(pages, limit) ? limit : pages->covered_size;
}

static void free_region(PageSpace *pages, uint32_t offset, uint32_t size) {
    uint32_t page = offset >> SPACE_PAGE_SHIFT;
    bytes_fill(page_space_get_kind(pages, offset), REGION_FREE, size >> SPACE_PAGE_SHIFT);
    pages->used_bytes -= size;
    pages->block_cursor = (uint32_t)size_min(pages->block_cursor, page);
    pages->large_cursor = (uint32_t)size_min(pages->large_cursor, page);
    arena_note_free(offset, offset + size);
}

void page_space_poison_gaps(const PageSpace *pages, uint32_t block) {
    const uint64_t *marks = page_space_get_marks(pages);
    uint32_t end = block + pages->block_size;
    for (uint32_t dead, live = block; (dead = live_find_dead(marks, live, end)) < end;)
        arena_note_free(dead, live = live_find_live(marks, dead, end));
}

/* Free cells keep the image walkable. */
static void sweep_image(const PageSpace *pages) {
    const uint64_t *marks = page_space_get_marks(pages);
    uint32_t end = pages->image_end;
    for (uint32_t dead, live = 0; (dead = live_find_dead(marks, live, end)) < end;) {
        live = live_find_live(marks, dead, end);
        arena_note_free(dead, live);
        free_cell_write(dead, live);
    }
}

static NEVER_INLINE void convert_to_nursery_block(PageSpace *pages, uint32_t block) {
    bytes_fill_words(page_space_get_marks(pages) + live_get_word_index(block), 0,
                     live_get_word_index(pages->block_size));
    page_space_set_from_space(pages, block);
    page_space_set_dirty(pages, block);
    if (has_field_table())
        fill_field_bits(block, block + pages->block_size, 0);
}

ALWAYS_INLINE uint32_t get_region_size(const PageSpace *pages, uint32_t offset, uint8_t kind) {
    if (kind >= REGION_SURVIVOR)
        return pages->block_size;
    uint32_t size = kind == REGION_IMAGE   ? pages->image_end
                    : kind == REGION_LARGE ? ((const Cell *)cell_at((Ref){offset}))->size
                                           : SPACE_PAGE_SIZE;
    return count_pages(size) << SPACE_PAGE_SHIFT;
}

ALWAYS_INLINE void sweep_region(PageSpace *pages, BlockSweeper sweeper, uint32_t offset,
                                uint8_t kind, uint32_t size) {
    if (kind >= REGION_BLOCK) {
        if (!sweeper.sweep_block(sweeper.space, pages, offset, kind & ~REGION_FROM_SPACE))
            return free_region(pages, offset, size);
        if (UNLIKELY(kind & REGION_FROM_SPACE))
            set_kinds(pages, offset, count_pages(size), REGION_BLOCK, 0);
    } else if (kind == REGION_SURVIVOR) {
        return convert_to_nursery_block(pages, offset);
    } else if (kind == REGION_IMAGE) {
        sweep_image(pages);
    } else if (!live_test(page_space_get_marks(pages), offset)) {
        return free_region(pages, offset, size);
    }
    if (has_field_table())
        fill_field_bits(offset, offset + size, UINT8_MAX);
}

/* A region that becomes dirty again reuses an entry that has been read. */
void page_space_sweep_dirty(PageSpace *pages, BlockSweeper sweeper) {
    const uint32_t *region = page_space_get_dirty_regions(pages),
                   *end = region + pages->dirty_count;
    for (pages->dirty_count = pages->copy_limit = 0; region < end; region++) {
        uint8_t kind = *page_space_get_kind(pages, *region) -= REGION_DIRTY;
        sweep_region(pages, sweeper, *region, kind, get_region_size(pages, *region, kind));
    }
}

void page_space_begin_sweep(PageSpace *pages) {
    const uint32_t *regions = page_space_get_dirty_regions(pages);
    for (uint32_t i = 0; i < pages->dirty_count; i++)
        *page_space_get_kind(pages, regions[i]) -= REGION_DIRTY;
    pages->dirty_count = pages->copy_limit = pages->sweep_cursor = 0;
    pages->sweep_end = pages->end;
}

/* A dirty region was created after the sweep began, so its unmarked cells are new, not dead. */
void page_space_sweep(PageSpace *pages, BlockSweeper sweeper, uint32_t amount) {
    uint32_t offset = pages->sweep_cursor;
    for (uint64_t end = size_min((uint64_t)offset + amount, pages->sweep_end); offset < end;) {
        uint8_t kind = *page_space_get_kind(pages, offset);
        uint32_t size = get_region_size(pages, offset, kind & ~REGION_DIRTY);
        if (kind >= REGION_IMAGE && !(kind & REGION_DIRTY))
            sweep_region(pages, sweeper, offset, kind, size);
        offset += size;
    }
    pages->sweep_cursor = offset;
    while (!page_space_is_sweeping(pages) &&
           *page_space_get_kind(pages, pages->end - 1) == REGION_FREE)
        pages->end -= SPACE_PAGE_SIZE;
}

void page_space_sweep_now(PageSpace *pages, BlockSweeper sweeper, CollectionKind kind) {
    phase_enter(PHASE_SWEEP);
    if (kind == COLLECTION_MINOR)
        return page_space_sweep_dirty(pages, sweeper);
    page_space_begin_sweep(pages);
    page_space_sweep(pages, sweeper, UINT32_MAX);
}

void page_space_for_each_cell(const PageSpace *pages, RegionWalker walk, CellVisitor visit,
                              void *context) {
    for (uint32_t offset = 0; offset < pages->end; offset += SPACE_PAGE_SIZE) {
        uint8_t kind = *page_space_get_kind(pages, offset) & ~REGION_DIRTY;
        uint32_t block_end = offset + pages->block_size;
        if (kind == REGION_IMAGE)
            walk(pages, (Bump){0, pages->image_end}, kind, visit, context);
        else if (kind == REGION_LARGE)
            visit((Ref){offset}, context);
        else if (kind == (REGION_BLOCK | REGION_FROM_SPACE))
            cells_walk(offset, block_end, sizeof(Cell), heap.bumps, 1, visit, context);
        else if (kind >= REGION_BLOCK && kind < REGION_FROM_SPACE)
            walk(pages, (Bump){offset, block_end}, kind, visit, context);
    }
}
