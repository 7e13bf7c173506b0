/* cards: minor, with a card-marking write barrier in place of the walk. Every store into the old
 * region dirties its card, whatever the value, and a minor collection reads dirty cards only.
 *
 * This is the plan of djs's D2044, which was never built there. The record does not say how a
 * card's first cell is found, nor what a full collection does to the cards: if it moves old cells,
 * all are dirtied, and the next minor collection cleans them. */
#include "gc/parts/card_table.h"
#include "gc/parts/old_region.h"

typedef struct {
    OldRegion old;
    uint32_t card_size;
    uint32_t ignore_cards;
    CardTable table;
} Cards;

static const Option options[] = {
    OLD_REGION_OPTIONS,
    {"card-size", "the bytes of old region that one card covers", OPTION_SIZE,
     offsetof(Cards, card_size), .initial = 512, .min = 16, .max = MIB, .power_of_two = true},
    {"ignore-cards", "keep the barrier but walk the old region, to measure the barrier alone",
     OPTION_FLAG, .state_offset = offsetof(Cards, ignore_cards)},
    {},
};

static void scan_dirty_cards(Remembered *remembered, uint32_t old_end) {
    const Cards *cards = heap.strategy_state;
    card_table_scan(&cards->table, remembered, old_end, CARD_CLEAN);
}

static void update_card_table(CollectionKind kind, const Slider *slider) {
    Cards *cards = heap.strategy_state;
    if (kind == COLLECTION_FULL && slider->first_gap < heap.barrier.card_limit) {
        card_table_cover(&cards->table, slider->first_gap, cards->old.end);
        card_table_set(0, true);
    }
}

static void update_card_limit(UNUSED CollectionKind kind, UNUSED const Slider *slider) {
    barrier_set_card_limit(((const OldRegion *)heap.strategy_state)->end);
}

static HeapStatus collect_garbage(CollectRequest request) {
    const Cards *cards = heap.strategy_state;
    if (cards->ignore_cards)
        return old_region_collect(request,
                                  (OldRegionPolicy){remembered_walk, .slid = update_card_limit});
    return old_region_collect(request,
                              (OldRegionPolicy){scan_dirty_cards, .slid = update_card_table});
}

static bool cover_with_clean_cards(uint32_t end) {
    Cards *cards = heap.strategy_state;
    if (!card_table_reserve(&cards->table, cards->card_size, end))
        return false;
    card_table_cover(&cards->table, 0, end);
    card_table_set(0, false);
    return true;
}

static HeapStatus init_strategy(uint32_t image_size) {
    return cover_with_clean_cards(image_size) ? old_region_start(image_size) : HEAP_HOST_REFUSED;
}

static HeapStatus seal_heap(void) {
    return cover_with_clean_cards(bump_space_length()) ? old_region_seal() : HEAP_HOST_REFUSED;
}

static uint64_t get_max_footprint(uint64_t arena_size) {
    const Cards *cards = heap.strategy_state;
    return old_region_footprint(arena_size) +
           card_table_get_footprint(cards->card_size, arena_size);
}

static const StrategyCounter counters[] = {
    CARD_TABLE_COUNTERS,
    COUNTER_REMEMBERED_SLOTS,
    {},
};

const Strategy strategy_cards = {
    .name = "cards",
    .summary = "minor, with a card-table barrier in place of the walk",
    .options = options,
    .counters = counters,
    .state_size = sizeof(Cards),
    .barrier = BARRIER_CARD,
    .moves = true,
    .start = init_strategy,
    .refill = bump_space_refill,
    .collect = collect_garbage,
    .seal = seal_heap,
    .each_cell = bump_space_each_cell,
    .footprint = get_max_footprint,
};
