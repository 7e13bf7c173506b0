/* Contiguous allocation up to a threshold. */
#include "gc/parts/bump_space.h"

#include "gc/arena.h"
#include "gc/parts/free_cells.h"

/* The limit is just below the threshold, so the allocation that reaches it causes a refill. */
static void grant_below_threshold(uint32_t length) {
    uint64_t limit = size_min(arena_room(), heap.threshold - 1);
    bump_grant(&heap.bumps[0], length, (uint32_t)size_max(limit, length));
}

HeapStatus bump_space_start(uint32_t image_size) {
    grant_below_threshold(image_size);
    return HEAP_OK;
}

HeapStatus bump_space_refill(Bump *bump, uint32_t size) {
    uint64_t end = (uint64_t)bump->cursor + size;
    HeapStatus status = arena_reach(end);
    if (status != HEAP_OK)
        return status;
    if (end < heap.threshold) {
        grant_below_threshold(bump->cursor);
    } else {
        heap_request_stop();
        bump_grant(bump, bump->cursor, arena_room());
    }
    return HEAP_OK;
}

void bump_space_each_cell(CellVisitor visit, void *context) {
    cells_walk(0, bump_space_length(), sizeof(Cell), NULL, 0, visit, context);
}

void bump_space_collected(CollectionKind kind, Survivors survivors) {
    uint32_t length = (uint32_t)size_max(survivors.live, survivors.occupied);
    arena_note_free(length, bump_space_length());
    heap_report_collection(kind, survivors);
    arena_resize_after_collection(length);
    grant_below_threshold(length);
}
