/* The barrier's break-even point, and which cards are up to date. */
#include "gc/parts/rented_cards.h"

#include "gc/strategy.h"

enum {
    CARD_SIZE = 512,
    /* A walk over this many bytes costs about as much as the barrier does between two safepoints.
     * Sealed cells are mostly code and strings, which have few slots. */
    SEALED_BYTES_PER_SAFEPOINT = 6,
    PROMOTED_BYTES_PER_SAFEPOINT = 2,
};

void adaptive_cards_disable(AdaptiveCardBarrier *cards) {
    cards->tracked_end = 0;
    barrier_switch(BARRIER_NONE);
}

void adaptive_cards_free_tables(AdaptiveCardBarrier *cards) {
    adaptive_cards_disable(cards);
    card_table_destroy(&cards->table);
    cards->covered_end = 0;
}

void adaptive_cards_invalidate(AdaptiveCardBarrier *cards, uint32_t offset) {
    cards->covered_end = (uint32_t)size_min(cards->covered_end, offset);
    cards->tracked_end = (uint32_t)size_min(cards->tracked_end, offset);
}

void adaptive_cards_begin_cycle(AdaptiveCardBarrier *cards, uint32_t sealed_end, uint32_t old_end) {
    uint64_t elapsed_fuel = heap_get_consumed_fuel() - cards->fuel_at_last_collection;
    cards->fuel_at_last_collection += elapsed_fuel;
    uint64_t break_even_fuel = sealed_end / SEALED_BYTES_PER_SAFEPOINT +
                               (old_end - sealed_end) / PROMOTED_BYTES_PER_SAFEPOINT;
    bool is_enabled = cards->policy == CARDS_ADAPTIVE ? elapsed_fuel < break_even_fuel
                                                      : cards->policy == CARDS_ALWAYS;
    if (is_enabled && (old_end != cards->tracked_end || old_end != heap.barrier.card_limit)) {
        is_enabled = card_table_reserve(&cards->table, CARD_SIZE, old_end);
        if (is_enabled) {
            adaptive_cards_invalidate(cards, old_end);
            card_table_cover(&cards->table, cards->covered_end, old_end);
            card_table_set(cards->tracked_end, true);
            cards->covered_end = cards->tracked_end = old_end;
            barrier_switch(BARRIER_CARD);
        }
    }
    if (!is_enabled)
        adaptive_cards_disable(cards);
    else if (cards->policy == CARDS_ADAPTIVE)
        heap_request_collection_after(break_even_fuel);
}

void adaptive_cards_reset(AdaptiveCardBarrier *cards, uint32_t sealed_end) {
    cards->fuel_at_last_collection = heap_get_consumed_fuel();
    adaptive_cards_begin_cycle(cards, sealed_end, sealed_end);
    card_table_set(0, false);
}

void adaptive_cards_scan(AdaptiveCardBarrier *cards, Remembered *remembered, uint32_t sealed_end,
                         uint32_t old_end) {
    cards->scanned_promoted_bytes = old_end - sealed_end;
    if (cards->tracked_end < old_end)
        return remembered_walk(remembered, old_end);
    /* A sealed card with no reference to a young cell may still have one to a promoted cell. */
    if (old_end == sealed_end)
        card_table_restore_deferred(old_end);
    size_t dirty_count = card_table_scan(&cards->table, remembered, old_end,
                                         old_end == sealed_end ? CARD_CLEAN : CARD_DEFERRED);
    cards->scanned_promoted_bytes =
        (uint32_t)size_min(cards->scanned_promoted_bytes, dirty_count * CARD_SIZE);
}

uint64_t adaptive_cards_get_footprint(uint64_t arena_size) {
    return card_table_get_footprint(CARD_SIZE, arena_size);
}
