/* The collector's side of the card barrier, over a prefix of contiguous cells. The barrier sets a
 * card's byte on any store into it. A crossing map gives the cell in which each card starts. */
#pragma once

#include "gc/bytes.h"
#include "gc/parts/remembered.h"
#include "gc/scan.h"
#include "gc/strategy_counter.h"

typedef enum { CARD_CLEAN, CARD_DIRTY, CARD_DEFERRED } CardState;

/* Returns the first dirty card in [card, count), or `count`. */
ALWAYS_INLINE size_t card_find_dirty(const uint8_t *cards, size_t card, size_t count) {
    if (card < count && cards[card] != CARD_DIRTY)
        card += bytes_find(cards + card, CARD_DIRTY, count - card);
    return card;
}

/* cell_scan() for the slots of `cell` in the card [from, to) that a barrier covers. */
ALWAYS_INLINE void card_scan_cell(Cell *cell, const uint8_t *from, const uint8_t *to,
                                  uint32_t min_offset, EdgeVisitor visit, void *context) {
    if (UNLIKELY(cell_has_trait(cell, TRAIT_UNBARRIERED)))
        return;
    if ((uint8_t *)cell >= from && (uint8_t *)cell + cell->size <= to)
        cell_scan(cell, min_offset, visit, context);
    else
        cell_scan_range(cell, from, to, min_offset, visit, context);
}

typedef struct {
    Block crossing_map; /* a Ref for each card */
} CardTable;

/* Allocates the tables for `end` bytes in cards of `card_size`. Returns false if that fails. */
bool card_table_reserve(CardTable *cards, uint32_t card_size, uint32_t end);

void card_table_destroy(CardTable *cards);

/* Covers the cells below `end`, which must be reserved. Those below `unchanged_end` have not moved
 * since the last call. */
void card_table_cover(CardTable *cards, uint32_t unchanged_end, uint32_t end);

/* Makes the covered cards at or after the offset `from` dirty, or clean. */
void card_table_set(uint32_t from, bool is_dirty);

/* An OldScanner over the dirty cards. Returns their number. A card that refers to no young cell
 * gets the state `next_state`. */
size_t card_table_scan(const CardTable *cards, Remembered *remembered, uint32_t old_end,
                       CardState next_state);

/* Makes the deferred cards below `end` dirty again. */
void card_table_restore_deferred(uint32_t end);

uint64_t card_table_get_footprint(uint32_t card_size, uint64_t end);

/* Returns the number of dirty cards below the card limit, or 0 if the barrier is disabled. */
uint64_t card_table_count_dirty(const void *state);
uint64_t card_table_get_scanned_total(const void *state);

// clang-format off
#define CARD_TABLE_COUNTERS                                                                        \
    COUNTER_REMEMBERED(card_table_count_dirty, 0),                                                 \
    {"scanned_cards", "dirty cards that collections have scanned", COUNTER_TOTAL,                  \
     .read = card_table_get_scanned_total}
// clang-format on
