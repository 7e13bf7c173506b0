/* Selecting blocks to evacuate, and the trace loop's instance for evacuation.
 *
 * The paper ranks blocks by their holes and marked lines. The mark bitmap gives their live bytes,
 * which also show the waste within lines. Lines allocated since the last sweep count as full, so a
 * block whose holes are being reused is not selected. */
#include "gc/parts/evacuation.h"

/* Blocks are ranked by occupancy in 32nds, and those that are at least half full stay. */
enum { RANK_COUNT = 32, SPARSE_RANK_COUNT = RANK_COUNT / 2 };

DEFINE_TRACE_LOOP(evacuating_loop, COPY_FEW, .is_sticky = true);

const TraceLoop *evacuation_get_loop(void) {
    return &evacuating_loop;
}

ALWAYS_INLINE bool is_run_of(const uint8_t *bytes, size_t length, uint8_t value) {
    return *bytes == value && bytes_find_mismatch(bytes, bytes + 1, length - 1) == length - 1;
}

/* Returns 0 if `block` is not one of the Immix space's. */
static uint32_t get_used_bytes(const ImmixSpace *immix, const PageSpace *pages, uint32_t block) {
    uint8_t kind = *page_space_get_kind(pages, block);
    if ((kind & ~REGION_DIRTY) != REGION_BLOCK)
        return 0;
    uint32_t end = block + pages->block_size, allocated_line_count = 0;
    if (kind & REGION_DIRTY) {
        const uint8_t *line = immix_space_get_line(pages, block),
                      *last = immix_space_get_line(pages, end);
        if (is_run_of(line, (size_t)(last - line), LINE_ALLOCATED))
            return pages->block_size;
        for (; line < last; line++)
            allocated_line_count += *line == LINE_ALLOCATED;
    }
    return live_count_bytes(page_space_get_marks(pages), block, end) +
           allocated_line_count * immix->line_size;
}

static uint32_t get_rank(const PageSpace *pages, uint32_t used_bytes) {
    return heap.checks.move_all ? 0 : used_bytes * RANK_COUNT >> pages->shifts[SIDE_BLOCKS];
}

/* Returns how many bytes of blocks can be added above `end`. */
static uint64_t get_max_growth(const PageSpace *pages, uint32_t headroom) {
    uint64_t start = size_round_up(pages->end, pages->block_size);
    uint64_t limit =
        heap.checks.move_all ? UINT32_MAX : pages->end + ratio_of(pages->end, headroom);
    limit = size_min(size_round_up(limit, pages->block_size),
                     page_space_get_block(pages, page_space_get_copy_ceiling(pages)));
    return limit - size_min(start, limit);
}

static void select_sparsest_blocks(const ImmixSpace *immix, PageSpace *pages,
                                   const uint32_t bytes_by_rank[], uint32_t capacity) {
    uint32_t last_rank = 0, end = page_space_get_block(pages, pages->end);
    for (; last_rank < SPARSE_RANK_COUNT - 1 && bytes_by_rank[last_rank] < capacity; last_rank++)
        capacity -= bytes_by_rank[last_rank];
    for (uint32_t block = 0; block < end; block += pages->block_size) {
        uint32_t used_bytes = get_used_bytes(immix, pages, block),
                 rank = get_rank(pages, used_bytes);
        if (used_bytes == 0 || rank > last_rank || (rank == last_rank && used_bytes > capacity))
            continue;
        capacity -= rank == last_rank ? used_bytes : 0;
        page_space_set_from_space(pages, block);
        *immix_space_get_block_state(pages, block) = BLOCK_UNAVAILABLE;
    }
}

EvacuationPlan evacuation_select_blocks(const ImmixSpace *immix, PageSpace *pages,
                                        uint32_t headroom) {
    uint32_t size = pages->block_size, end = page_space_get_block(pages, pages->end);
    uint32_t bytes_by_rank[SPARSE_RANK_COUNT] = {}, sparse_bytes = 0, sparse_count = 0;
    uint32_t free_bytes = 0;
    for (uint32_t block = 0; block < end; block += size) {
        uint32_t used_bytes = get_used_bytes(immix, pages, block);
        if (used_bytes > 0 && get_rank(pages, used_bytes) < SPARSE_RANK_COUNT) {
            bytes_by_rank[get_rank(pages, used_bytes)] += used_bytes;
            sparse_bytes += used_bytes;
            sparse_count++;
        } else if (is_run_of(page_space_get_kind(pages, block), size >> SPACE_PAGE_SHIFT,
                             REGION_FREE)) {
            free_bytes += size;
        }
    }
    /* Moving the cells of one block into another frees nothing. */
    if (sparse_count < (heap.checks.move_all ? 1 : 2))
        return (EvacuationPlan){};
    uint32_t required_bytes = (uint32_t)size_round_up(sparse_bytes, size);
    uint32_t growth = (uint32_t)size_min(required_bytes - size_min(free_bytes, required_bytes),
                                         get_max_growth(pages, headroom));
    uint32_t capacity = (uint32_t)size_min(free_bytes + growth, required_bytes);
    if (capacity > 0)
        select_sparsest_blocks(immix, pages, bytes_by_rank, capacity);
    return (EvacuationPlan){(uint32_t)size_min(capacity, sparse_bytes), growth};
}
