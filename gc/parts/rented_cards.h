/* An adaptive card barrier over an old region. It is disabled at the break-even point, where it has
 * cost as much as one walk of the region, and the next collection walks instead. This is the
 * ski-rental algorithm.
 *
 * The region's sealed part may be collected separately from the promoted cells above it. */
#pragma once

#include "gc/parts/card_table.h"

typedef enum { CARDS_ADAPTIVE, CARDS_ALWAYS, CARDS_NEVER } CardPolicy;

typedef struct {
    uint32_t policy;
    CardTable table;
    uint32_t covered_end;            /* the crossing map is valid below this offset */
    uint32_t tracked_end;            /* the cards are up to date below this offset */
    uint32_t scanned_promoted_bytes; /* an estimate for the last scan */
    uint64_t fuel_at_last_collection;
} AdaptiveCardBarrier;

/* Call after a collection. Enables the barrier for [0, `old_end`) and requests a pause at the
 * break-even point. Leaves it disabled if the previous cycle ran past that point, or if allocating
 * the tables fails. */
void adaptive_cards_begin_cycle(AdaptiveCardBarrier *cards, uint32_t sealed_end, uint32_t old_end);

/* adaptive_cards_begin_cycle() when all cells are sealed, so that no card is dirty. */
void adaptive_cards_reset(AdaptiveCardBarrier *cards, uint32_t sealed_end);

void adaptive_cards_disable(AdaptiveCardBarrier *cards);

/* Disables the barrier and frees its tables. */
void adaptive_cards_free_tables(AdaptiveCardBarrier *cards);

/* Records that the cells at or after `offset` may have moved. */
void adaptive_cards_invalidate(AdaptiveCardBarrier *cards, uint32_t offset);

/* An OldScanner that uses the cards if they are up to date, and otherwise walks. */
void adaptive_cards_scan(AdaptiveCardBarrier *cards, Remembered *remembered, uint32_t sealed_end,
                         uint32_t old_end);

uint64_t adaptive_cards_get_footprint(uint64_t arena_size);
