/* A copying nursery over a compacted old region, in Appel's layout: old cells, a gap that is the
 * copy reserve, then the nursery. A card barrier finds the old-to-young references. */
#include "gc/arena.h"
#include "gc/parts/card_table.h"
#include "gc/parts/copier.h"
#include "gc/parts/free_cells.h"
#include "gc/parts/old_region.h"
#include "gc/parts/tables.h"

enum { NURSERY_SIZE = 256 * KIB, RESERVE_SIZE = NURSERY_SIZE + 16 * KIB, CARD_SIZE = 512 };

typedef struct {
    OldRegion old;
    CardTable cards;
    uint32_t nursery_start, major_threshold;
} State;

static void scan_dirty_cards(Remembered *remembered, uint32_t old_end) {
    card_table_scan(&((State *)heap.strategy_state)->cards, remembered, old_end, CARD_CLEAN);
}

/* Makes the cells below `end` old. Without memory for a nursery, the next collection is full. */
static void begin_cycle(State *self, uint32_t unmoved_end, uint32_t end) {
    self->old.end = self->nursery_start = end;
    barrier_set_card_limit(0);
    if (arena_reach((uint64_t)end + 2 * RESERVE_SIZE) != HEAP_OK ||
        !card_table_reserve(&self->cards, CARD_SIZE, end))
        return;
    card_table_cover(&self->cards, unmoved_end, end);
    card_table_set(0, false);
    self->nursery_start = end + RESERVE_SIZE;
    free_cell_write(end, self->nursery_start);
    heap_set_threshold(self->nursery_start + NURSERY_SIZE);
    bump_space_start(self->nursery_start);
}

static HeapStatus collect_nursery(State *self) {
    Remembered remembered;
    if (!remembered_init(&remembered, self->old.end, scan_dirty_cards))
        return HEAP_HOST_REFUSED;
    Copier copier;
    copier_init(&copier, heap.base, self->nursery_start, self->old.end);
    remembered_process(&remembered, copier_copy_slots, &copier);
    remembered_destroy(&remembered);
    uint32_t end = copier_finish(&copier);
    tables_rehash(true, end);
    bump_space_collected(COLLECTION_MINOR, (Survivors){.live = end, .traced = end - self->old.end});
    begin_cycle(self, self->old.end, end);
    return HEAP_OK;
}

static HeapStatus collect_garbage(CollectRequest request) {
    State *self = heap.strategy_state;
    uint64_t max_copy_end = self->old.end + bump_space_length() - self->nursery_start;
    if (request != COLLECT_PRECISE && self->old.end < self->major_threshold &&
        max_copy_end + CELL_MIN_SIZE < self->nursery_start)
        return collect_nursery(self);
    HeapStatus status = old_region_collect(COLLECT_PRECISE, (OldRegionPolicy){});
    if (status == HEAP_OK) {
        self->major_threshold = heap.threshold;
        begin_cycle(self, 0, bump_space_length());
    }
    return status;
}

static HeapStatus init_strategy(uint32_t image_size) {
    State *self = heap.strategy_state;
    self->major_threshold = heap.threshold;
    old_region_start(image_size);
    begin_cycle(self, 0, image_size);
    return HEAP_OK;
}

static uint64_t get_max_footprint(uint64_t arena_size) {
    return old_region_footprint(arena_size) + card_table_get_footprint(CARD_SIZE, arena_size);
}

const Strategy strategy_nursery = {
    .name = "nursery",
    .summary = "a copying nursery over a compacted old region",
    .state_size = sizeof(State),
    .barrier = BARRIER_CARD,
    .moves = true,
    .start = init_strategy,
    .refill = bump_space_refill,
    .collect = collect_garbage,
    .each_cell = bump_space_each_cell,
    .footprint = get_max_footprint,
};
