/* Free lists, and the sweep that builds them from the mark bitmap. */
#include "gc/parts/pools.h"

#include "gc/arena.h"
#include "gc/parts/free_cells.h"

enum {
    /* A block with fewer free bytes is not listed: that would cost another sweep. */
    MIN_LISTED_BYTES = POOL_BLOCK_SIZE / 16,
    /* An out-of-memory handler may need a new block in each of several pools. */
    EXTRA_RESERVE = 8 * POOL_BLOCK_SIZE,
};

static_assert(REGION_BLOCK + POOL_COUNT <= REGION_FROM_SPACE, "a page's kind holds its pool");

ALWAYS_INLINE uint32_t get_pool(uint32_t size) {
    return size <= SMALL_CELL_MAX ? size / CELL_ALIGNMENT
                                  : SIZE_CLASS_MEDIUM + POOL_BLOCK_SIZE / size;
}

ALWAYS_INLINE uint32_t get_slot_size(uint32_t pool) {
    return pool < SIZE_CLASS_MEDIUM
               ? pool * CELL_ALIGNMENT
               : POOL_BLOCK_SIZE / (pool - SIZE_CLASS_MEDIUM) & -CELL_ALIGNMENT;
}

ALWAYS_INLINE uint32_t get_slots_end(uint32_t block, uint32_t slot_size) {
    return block + POOL_BLOCK_SIZE - POOL_BLOCK_SIZE % slot_size;
}

ALWAYS_INLINE Free *write_run(uint32_t from, uint32_t to, Ref next) {
    Free *run = cell_at((Ref){from});
    *run = (Free){{.kind = CELL_FREE, .size = to - from}, next};
    return run;
}

ALWAYS_INLINE Ref get_next_run(Ref run) {
    return ((const Free *)cell_at(run))->next;
}

void free_list_space_init(PageSpace *pages) {
    for (size_t size_class = 0; size_class < SIZE_CLASS_COUNT; size_class++)
        heap_set_size_class_bump(size_class, size_class);
    pages->block_size = POOL_BLOCK_SIZE;
    pages->extra_reserve += EXTRA_RESERVE;
}

ALWAYS_INLINE Bump pop_run(FreeList *list, PageSpace *pages) {
    const Free *run = cell_at(list->first);
    Bump range = {list->first.offset, list->first.offset + run->header.size};
    list->first = run->next;
    page_space_set_dirty(pages, range.cursor & -POOL_BLOCK_SIZE);
    return range;
}

static NEVER_INLINE HeapStatus refill_any_size(FreeListSpace *space, PageSpace *pages, Bump *bump,
                                               uint32_t size) {
    if (size > POOL_CELL_MAX)
        return page_space_refill_large(pages, bump, size);
    uint32_t pool = get_pool(size), slot_size = get_slot_size(pool);
    FreeList *list = &space->lists[pool];
    while (UNLIKELY(list->first.offset > (page_space_get_mutator_limit(pages) & -POOL_BLOCK_SIZE)))
        list->first = get_next_run(list->first);
    uint32_t from = list->first.offset, to;
    if (from) {
        to = pop_run(list, pages).limit;
    } else {
        from = page_space_find_block(pages);
        HeapStatus status =
            page_space_add_region(pages, from, POOL_BLOCK_SIZE, REGION_BLOCK + pool);
        if (status != HEAP_OK)
            return status;
        to = get_slots_end(from, slot_size);
    }
    if (size > SMALL_CELL_MAX) {
        if (from + slot_size < to) {
            if (ref_is_null(list->first))
                list->last.offset = from + slot_size;
            list->first = ref_from_pointer(write_run(from + slot_size, to, list->first));
        }
        to = from + size;
    }
    bump_grant(bump, from, to);
    return HEAP_OK;
}

/* Runs are short in a fragmented pool, so the common case avoids the general one's prologue. */
HeapStatus free_list_space_refill(FreeListSpace *space, PageSpace *pages, Bump *bump,
                                  uint32_t size) {
    if (size > SMALL_CELL_MAX)
        return refill_any_size(space, pages, bump, size);
    FreeList *list = &space->lists[get_pool(size)];
    if (ref_is_null(list->first) || list->first.offset + POOL_BLOCK_SIZE > pages->default_limit)
        return refill_any_size(space, pages, bump, size);
    Bump range = pop_run(list, pages);
    bump_grant(bump, range.cursor, range.limit);
    return HEAP_OK;
}

/* Runs are appended to their list, so a full sweep leaves it in address order. */
static bool sweep_block(void *space, PageSpace *pages, uint32_t block, RegionKind kind) {
    const uint64_t *marks = page_space_get_marks(pages);
    if (!live_has_any(marks, block, POOL_BLOCK_SIZE))
        return false;

    uint32_t pool = kind - REGION_BLOCK, slot_size = get_slot_size(pool);
    uint32_t end = get_slots_end(block, slot_size), free_bytes = 0;
    Ref first = REF_NULL, last = REF_NULL, *link = &first;
    LiveGaps gaps = live_gaps_create(marks, block, POOL_BLOCK_SIZE);
    for (uint32_t dead; (dead = live_gaps_next(&gaps)) < end;) {
        uint32_t live = (uint32_t)size_min(live_gaps_next(&gaps), end);
        if (slot_size > SMALL_CELL_MAX && (dead += (live - dead) % slot_size) == live)
            continue;
        arena_note_free(dead, live);
        *link = last = (Ref){dead};
        link = &write_run(dead, live, REF_NULL)->next;
        free_bytes += live - dead;
    }
    if (free_bytes >= MIN_LISTED_BYTES) {
        FreeList *list = &((FreeListSpace *)space)->lists[pool];
        *(ref_is_null(list->first) ? &list->first : &((Free *)cell_at(list->last))->next) = first;
        list->last = last;
    }
    return true;
}

static void retire_bumps(void) {
    for (Bump *bump = heap.bumps; bump < heap.bumps + SIZE_CLASS_COUNT; bump++)
        if (bump->limit)
            page_space_retire(bump);
}

/* Only the block at the head of a list can be dirty. The sweep lists its runs again. */
void free_list_space_sweep_dirty(FreeListSpace *space, PageSpace *pages) {
    retire_bumps();
    for (FreeList *list = space->lists; list < space->lists + POOL_COUNT; list++)
        while (!ref_is_null(list->first) &&
               *page_space_get_kind(pages, list->first.offset & -POOL_BLOCK_SIZE) & REGION_DIRTY)
            list->first = get_next_run(list->first);
    page_space_sweep_dirty(pages, (BlockSweeper){sweep_block, space});
}

void free_list_space_begin_sweep(FreeListSpace *space, PageSpace *pages) {
    retire_bumps();
    for (FreeList *list = space->lists; list < space->lists + POOL_COUNT; list++)
        list->first = REF_NULL;
    page_space_begin_sweep(pages);
}

void free_list_space_sweep(FreeListSpace *space, PageSpace *pages, uint32_t amount) {
    page_space_sweep(pages, (BlockSweeper){sweep_block, space}, amount);
}

static void walk_region(UNUSED const PageSpace *pages, Bump region, RegionKind kind,
                        CellVisitor visit, void *context) {
    uint32_t stride = kind == REGION_IMAGE ? sizeof(Cell) : get_slot_size(kind - REGION_BLOCK);
    cells_walk(region.cursor, region.limit, stride, &heap.bumps[get_size_class(stride)], 1, visit,
               context);
}

void free_list_space_for_each_cell(const PageSpace *pages, CellVisitor visit, void *context) {
    page_space_for_each_cell(pages, walk_region, visit, context);
}

Violation free_list_space_verify(const FreeListSpace *space, const PageSpace *pages) {
    for (const FreeList *list = space->lists; list < space->lists + POOL_COUNT; list++) {
        for (Ref ref = list->first; !ref_is_null(ref); ref = get_next_run(ref)) {
            const Cell *run = cell_at(ref);
            uint32_t end = ref.offset + run->size;
            if (run->kind != CELL_FREE ||
                live_find_live(page_space_get_marks(pages), ref.offset, end) < end)
                return (Violation){"it is on a free list, but is in use", ref};
        }
    }
    return (Violation){};
}
