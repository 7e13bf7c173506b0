/* cheney: copies the reachable cells, breadth-first, into a new arena as large as the old one's
 * used part, and frees the old one.
 *
 * From djs (D1090). Keeping the old arena as the next to-space is the variant that D1870 rejected.
 */
#include "gc/parts/bump_space.h"
#include "gc/parts/copier.h"
#include "gc/parts/filler.h"
#include "gc/parts/tables.h"
#include "gc/phase.h"

typedef struct {
    uint32_t reuse;
    Block spare;
} Cheney;

static const Option options[] = {
    {"reuse", "keep the from-space as the next to-space", OPTION_FLAG,
     .state_offset = offsetof(Cheney, reuse)},
    {},
};

static HeapStatus collect_garbage(UNUSED CollectRequest request) {
    Cheney *cheney = heap.strategy_state;
    uint32_t length = bump_space_length();
    uint32_t filler_size = filler_is_required(heap_roots()->header.size, length) ? FILLER_SIZE : 0;
    const uint8_t *from_space = arena_flip(&cheney->spare, length + filler_size);
    if (!from_space)
        return HEAP_HOST_REFUSED;

    Copier copier;
    copier_init(&copier, from_space, 0, 0);
    copier_copy_roots(&copier, filler_size);
    if (filler_size)
        filler_write(heap_roots()->header.size);
    uint32_t live = copier_finish(&copier);
    tables_rehash(false, 0);

    phase_enter(PHASE_CONTROL);
    if (!cheney->reuse)
        arena_free_spare(&cheney->spare);
    bump_space_collected(COLLECTION_FULL, (Survivors){.live = live, .traced = live});
    return HEAP_OK;
}

static uint64_t get_max_footprint(uint64_t arena_size) {
    return 2 * arena_size + ephemerons_get_footprint(arena_size);
}

const Strategy strategy_cheney = {
    .name = "cheney",
    .summary = "copies what is reachable into a second arena",
    .options = options,
    .state_size = sizeof(Cheney),
    .moves = true,
    .start = bump_space_start,
    .refill = bump_space_refill,
    .collect = collect_garbage,
    .each_cell = bump_space_each_cell,
    .footprint = get_max_footprint,
};
