/* A correct card-marking collector without its barrier, which each strategy supplies. */
#pragma once

#include "gc/parts/card_table.h"
#include "gc/parts/old_region.h"

enum { CARD_SIZE = 64 };

typedef struct {
    OldRegion old;
    CardTable table;
} State;

static const Option options[] = {OLD_REGION_OPTIONS, {}};

static void mark_card_dirty(SlotId slot) {
    if (slot_get_offset(slot) < heap.barrier.card_limit)
        heap.barrier.table[slot_get_offset(slot) / CARD_SIZE] = 1;
}

static void scan_dirty_cards(Remembered *remembered, uint32_t old_end) {
    card_table_scan(&((State *)heap.strategy_state)->table, remembered, old_end, CARD_CLEAN);
}

static HeapStatus reset_card_table(uint32_t end, bool dirty) {
    CardTable *table = &((State *)heap.strategy_state)->table;
    if (!card_table_reserve(table, CARD_SIZE, end))
        return HEAP_HOST_REFUSED;
    card_table_cover(table, 0, end);
    card_table_set(0, dirty);
    return HEAP_OK;
}

static void update_card_table(CollectionKind kind, UNUSED const Slider *slider) {
    if (kind == COLLECTION_FULL)
        reset_card_table(((State *)heap.strategy_state)->old.end, true);
}

static HeapStatus collect_garbage(CollectRequest request) {
    return old_region_collect(request,
                              (OldRegionPolicy){scan_dirty_cards, .slid = update_card_table});
}

/* Leaves the bump allocator empty, so that the first allocation calls `refill`. */
static HeapStatus init_strategy(uint32_t image_size) {
    old_region_start(image_size);
    bump_grant(&heap.bumps[0], image_size, image_size);
    return reset_card_table(image_size, false);
}

static HeapStatus seal_heap(void) {
    old_region_seal();
    return reset_card_table(bump_space_length(), false);
}

static uint64_t get_max_footprint(uint64_t arena_size) {
    return old_region_footprint(arena_size) + card_table_get_footprint(CARD_SIZE, arena_size);
}

#define CARDS                                                                                      \
    .name = "broken", .summary = "has a fault", .options = options, .state_size = sizeof(State),   \
    .barrier = BARRIER_CALL, .moves = true, .start = init_strategy, .collect = collect_garbage,    \
    .seal = seal_heap, .each_cell = bump_space_each_cell, .footprint = get_max_footprint
