/* Finding holes, and the sweep that marks lines. */
#include "gc/parts/lines.h"

#include "gc/parts/free_cells.h"

enum { BUMP_HOLE, BUMP_OVERFLOW, BUMP_COUNT };

enum {
    LINE_GROUP_SIZE = 16, /* no block has fewer lines */
    /* A block with under 1/N of its lines free is not recycled: that would cost another sweep. */
    RECYCLABLE_DIVISOR = 16,
    /* How many holes the overflow allocator tries before it grows the page space. */
    MAX_OVERFLOW_ATTEMPTS = 64,
    /* The reserve is granted in units of this size, so that a collection can precede its end. */
    RESERVE_GRANT_UNIT = 2 * KIB,
};

ALWAYS_INLINE uint8_t get_log2(uint32_t size) {
    return (uint8_t)__builtin_ctz(size);
}

void immix_space_init(const ImmixSpace *immix, PageSpace *pages) {
    pages->shifts[SIDE_LINES] = get_log2(immix->line_size);
    pages->shifts[SIDE_BLOCKS] = get_log2(pages->block_size);
    pages->extra_reserve += pages->block_size; /* the reserve may be smaller than a block */
}

uint64_t immix_space_get_footprint(const ImmixSpace *immix, const PageSpace *pages,
                                   uint64_t arena_size) {
    return side_table_get_footprint(arena_size, get_log2(immix->line_size)) +
           side_table_get_footprint(arena_size, get_log2(pages->block_size));
}

ALWAYS_INLINE bool can_hold(Bump range, uint32_t size) {
    return size <= range.limit - range.cursor;
}

ALWAYS_INLINE Bump allocate_lines(const PageSpace *pages, uint32_t from, uint32_t to) {
    bytes_fill(immix_space_get_line(pages, from), LINE_ALLOCATED,
               (to - from) >> pages->shifts[SIDE_LINES]);
    return (Bump){from, to};
}

/* Returns the end of the run of lines that have the state of the line at `from`. */
ALWAYS_INLINE uint32_t find_run_end(const PageSpace *pages, uint32_t from, uint32_t end) {
    uint32_t shift = pages->shifts[SIDE_LINES];
    const uint8_t *line = immix_space_get_line(pages, from);
    return from + (uint32_t)((1 + bytes_find_mismatch(line, line + 1, ((end - from) >> shift) - 1))
                             << shift);
}

/* Allocates the next hole of at least `size` bytes. Returns an empty range if there is none, or if
 * `max_attempts` holes are all smaller. */
static Bump allocate_hole(PageSpace *pages, uint32_t *cursor, uint32_t size,
                          uint32_t max_attempts) {
    uint32_t line_shift = pages->shifts[SIDE_LINES], block_shift = pages->shifts[SIDE_BLOCKS];
    uint32_t end = page_space_get_block(pages, size_min(pages->end, page_space_get_limit(pages)));
    while (*cursor < end && max_attempts > 0) {
        uint32_t block = page_space_get_block(pages, *cursor),
                 block_end = block + pages->block_size;
        const uint8_t *state = immix_space_get_block_state(pages, block);
        if (*state != BLOCK_RECYCLABLE) {
            size_t skipped_count =
                bytes_find(state, BLOCK_RECYCLABLE, (end - block) >> block_shift);
            *cursor = block + (uint32_t)(skipped_count << block_shift);
            continue;
        }
        size_t used_count = bytes_find(immix_space_get_line(pages, *cursor), LINE_FREE,
                                       (block_end - *cursor) >> line_shift);
        uint32_t from = *cursor += (uint32_t)(used_count << line_shift);
        if (from == block_end)
            continue;
        *cursor = find_run_end(pages, from, block_end);
        if (*cursor - from >= size) {
            if (UNLIKELY(*cursor > pages->default_limit))
                *cursor =
                    (uint32_t)size_min(*cursor, from + size_round_up(size, RESERVE_GRANT_UNIT));
            page_space_set_dirty(pages, block);
            return allocate_lines(pages, from, *cursor);
        }
        max_attempts--;
    }
    return (Bump){};
}

static HeapStatus allocate_block(PageSpace *pages, uint32_t *cursor, uint32_t size, Bump *range) {
    HeapStatus status = page_space_add_block(pages, REGION_BLOCK, range);
    if (status != HEAP_OK)
        return status;
    if (LIKELY(range->limit <= pages->default_limit)) {
        allocate_lines(pages, range->cursor, range->limit);
    } else {
        *immix_space_get_block_state(pages, range->cursor) = BLOCK_RECYCLABLE;
        *cursor = range->cursor;
        *range = allocate_hole(pages, cursor, size, 1);
    }
    return HEAP_OK;
}

/* For a cell that fits in a line. */
ALWAYS_INLINE HeapStatus allocate_small_range(ImmixSpace *immix, PageSpace *pages, uint32_t size,
                                              Bump *range) {
    *range = allocate_hole(pages, &immix->hole_cursor, size, 1);
    return range->limit ? HEAP_OK : allocate_block(pages, &immix->hole_cursor, size, range);
}

/* The paper's overflow allocator uses only free blocks. It would grow a space that is full of
 * holes, or fail at the cap although a hole fits. */
static HeapStatus allocate_overflow_range(ImmixSpace *immix, PageSpace *pages, uint32_t size,
                                          Bump *range) {
    uint32_t *cursor = &immix->overflow_cursor;
    if (page_space_find_block(pages) >= pages->end &&
        (*range = allocate_hole(pages, cursor, size, MAX_OVERFLOW_ATTEMPTS)).limit)
        return HEAP_OK;
    HeapStatus status = allocate_block(pages, cursor, size, range);
    if (status != HEAP_AT_CAP)
        return status;
    /* A failed copy is not an error, so it does not justify a search from the start. */
    if (!pages->copy_limit)
        *cursor = 0;
    *range = allocate_hole(pages, cursor, size, UINT32_MAX);
    return range->limit ? HEAP_OK : HEAP_AT_CAP;
}

ALWAYS_INLINE HeapStatus grant_range(Bump *bump, HeapStatus status, const Bump *range) {
    if (status == HEAP_OK) {
        page_space_retire(bump);
        page_space_grant(bump, range->cursor, range->limit);
    }
    return status;
}

static HeapStatus refill_overflow(ImmixSpace *immix, PageSpace *pages, uint32_t size) {
    Bump *bump = &heap.bumps[BUMP_OVERFLOW], range;
    heap_set_size_class_bump(get_size_class(size), BUMP_OVERFLOW);
    immix->is_overflowing = true;
    if (can_hold(*bump, size))
        return HEAP_OK;
    return grant_range(bump, allocate_overflow_range(immix, pages, size, &range), &range);
}

static void end_overflow(ImmixSpace *immix) {
    if (immix->is_overflowing)
        for (size_t size_class = 0; size_class < SIZE_CLASS_LARGE; size_class++)
            heap_set_size_class_bump(size_class, BUMP_HOLE);
    immix->is_overflowing = false;
}

HeapStatus immix_space_refill(ImmixSpace *immix, PageSpace *pages, Bump *bump, uint32_t size) {
    if (size > MEDIUM_CELL_MAX)
        return page_space_refill_large(pages, bump, size);
    if (size > immix->line_size)
        return refill_overflow(immix, pages, size);
    /* With long lines, a larger cell may have mapped this size class to the overflow bump. */
    end_overflow(immix);
    bump = &heap.bumps[BUMP_HOLE];
    if (can_hold(*bump, size))
        return HEAP_OK;
    Bump range, *overflow = &heap.bumps[BUMP_OVERFLOW];
    HeapStatus status = grant_range(bump, allocate_small_range(immix, pages, size, &range), &range);
    if (status != HEAP_AT_CAP || !can_hold(*overflow, size))
        return status;
    /* The overflow bump has the last free bytes below the cap. */
    range = *overflow;
    bump_grant(overflow, 0, 0);
    page_space_retire(bump);
    bump_grant(bump, range.cursor, range.limit);
    return HEAP_OK;
}

static Bump acquire_copy_range(void *space, PageSpace *pages, uint32_t size) {
    ImmixSpace *immix = space;
    Bump range, *overflow = &immix->copy_overflow;
    if (size <= immix->line_size)
        return allocate_small_range(immix, pages, size, &range) == HEAP_OK ? range : (Bump){};
    if (!can_hold(*overflow, size)) {
        if (allocate_overflow_range(immix, pages, size, &range) != HEAP_OK)
            return (Bump){};
        *overflow = range;
    }
    overflow->cursor += size;
    return (Bump){overflow->cursor - size, overflow->cursor};
}

ToSpace immix_space_as_to_space(ImmixSpace *immix) {
    return (ToSpace){acquire_copy_range, immix};
}

/* A line's bits in the mark bitmap are one integer. The inner loop is vectorised. */
#define MARK_LINES_AS(Bits)                                                                        \
    for (const Bits *bits = marks; lines < end;                                                    \
         bits += LINE_GROUP_SIZE, lines += LINE_GROUP_SIZE) {                                      \
        uint8_t group_count = 0;                                                                   \
        for (size_t i = 0; i < LINE_GROUP_SIZE; i++)                                               \
            group_count += lines[i] = bits[i] != 0;                                                \
        marked_count += group_count;                                                               \
    }

/* Returns the number of marked lines. */
static NEVER_INLINE uint32_t mark_lines(uint8_t *restrict lines, const void *restrict marks,
                                        uint32_t count, uint32_t line_size) {
    const uint8_t *end = lines + count;
    uint32_t marked_count = 0;
    switch (line_size >> LIVE_BYTE_SHIFT) {
    case sizeof(uint8_t):
        MARK_LINES_AS(uint8_t)
        break;
    case sizeof(uint16_t):
        MARK_LINES_AS(uint16_t)
        break;
    case sizeof(uint32_t):
        MARK_LINES_AS(uint32_t)
        break;
    default:
        MARK_LINES_AS(uint64_t)
    }
    return marked_count;
}

static bool sweep_block(void *space, PageSpace *pages, uint32_t block, UNUSED RegionKind kind) {
    const ImmixSpace *immix = space;
    const uint64_t *marks = page_space_get_marks(pages);
    uint32_t count = pages->block_size >> pages->shifts[SIDE_LINES];
    uint32_t marked_count = mark_lines(immix_space_get_line(pages, block),
                                       marks + live_get_word_index(block), count, immix->line_size);
    bool is_recyclable = marked_count > 0 && count - marked_count >= count / RECYCLABLE_DIVISOR;
    *immix_space_get_block_state(pages, block) =
        is_recyclable ? BLOCK_RECYCLABLE : BLOCK_UNAVAILABLE;
    if (UNLIKELY(heap.checks.poison))
        page_space_poison_gaps(pages, block);
    return marked_count > 0;
}

void immix_space_sweep(ImmixSpace *immix, PageSpace *pages, CollectionKind kind) {
    page_space_sweep_now(pages, (BlockSweeper){sweep_block, immix}, kind);
    end_overflow(immix);
    for (size_t i = 0; i < BUMP_COUNT; i++)
        bump_grant(&heap.bumps[i], 0, 0);
    *immix = (ImmixSpace){.line_size = immix->line_size};
}

static void walk_region(const PageSpace *pages, Bump region, RegionKind kind, CellVisitor visit,
                        void *context) {
    live_for_each_cell(page_space_get_marks(pages), region.cursor, region.limit, visit, context);
    for (uint32_t from = region.cursor, end; kind == REGION_BLOCK && from < region.limit;
         from = end) {
        end = find_run_end(pages, from, region.limit);
        if (*immix_space_get_line(pages, from) == LINE_ALLOCATED)
            cells_walk(from, end, sizeof(Cell), heap.bumps, BUMP_COUNT, visit, context);
    }
}

void immix_space_for_each_cell(const PageSpace *pages, CellVisitor visit, void *context) {
    page_space_for_each_cell(pages, walk_region, visit, context);
}

Violation immix_space_verify(const PageSpace *pages) {
    for (uint32_t offset = pages->image_end, end;
         (offset = live_find_live(page_space_get_marks(pages), offset, pages->end)) < pages->end;
         offset = end) {
        end = offset + ((const Cell *)cell_at((Ref){offset}))->size;
        if ((*page_space_get_kind(pages, offset) & ~REGION_DIRTY) == REGION_LARGE)
            continue;
        for (const uint8_t *line = immix_space_get_line(pages, offset);
             line <= immix_space_get_line(pages, end - 1); line++)
            if (*line != LINE_MARKED)
                return (Violation){"it is live, but lies in a free line", {offset}};
    }
    return (Violation){};
}
