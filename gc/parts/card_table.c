/* Finds and scans dirty cards. Only the slots that lie in a card are read, so a store into a large
 * vector costs one card, and no slot is remembered twice. */
#include "gc/parts/card_table.h"

#include "gc/strategy.h"

static size_t count_cards(uint64_t end, size_t card_size) {
    return (end + card_size - 1) / card_size;
}

bool card_table_reserve(CardTable *cards, uint32_t card_size, uint32_t end) {
    size_t count = size_max(count_cards(end, card_size), block_get_size(heap.barrier.table_block));
    barrier_set_card_size(card_size);
    return block_resize(&cards->crossing_map, BLOCK_LASTING, count * sizeof(Ref)) &&
           barrier_resize_table(count);
}

void card_table_destroy(CardTable *cards) {
    block_free(&cards->crossing_map);
    block_free(&heap.barrier.table_block);
    barrier_set_card_limit(0);
}

void card_table_cover(CardTable *cards, uint32_t unchanged_end, uint32_t end) {
    size_t card_size = (size_t)1 << heap.barrier.card_shift;
    Ref *crossing_map = block_data(cards->crossing_map);
    size_t card = count_cards(unchanged_end, card_size), count = count_cards(end, card_size);
    const uint8_t *base = heap.base;
    for (size_t offset = unchanged_end; card < count; card++) {
        for (size_t next;
             (next = offset + ((const Cell *)(base + offset))->size) <= card * card_size;)
            offset = next;
        crossing_map[card].offset = (uint32_t)offset;
    }
    barrier_set_card_limit(end);
}

void card_table_set(uint32_t from, bool is_dirty) {
    size_t first = from >> heap.barrier.card_shift;
    size_t count = count_cards(heap.barrier.card_limit, (size_t)1 << heap.barrier.card_shift);
    if (from < heap.barrier.card_limit)
        bytes_fill(heap.barrier.table + first, is_dirty ? CARD_DIRTY : CARD_CLEAN, count - first);
}

typedef struct {
    Remembered *remembered;
    bool has_young_target;
} CardScan;

ALWAYS_INLINE void remember_edge(Ref *edge, void *context) {
    CardScan *scan = context;
    scan->has_young_target = true;
    remembered_add(edge, scan->remembered);
}

/* Returns whether the card refers to a young cell. */
ALWAYS_INLINE bool scan_card(uint8_t *at, const uint8_t *from, const uint8_t *to,
                             Remembered *remembered, uint32_t old_end) {
    CardScan scan = {.remembered = remembered};
    while (at < to) {
        Cell *cell = (Cell *)at;
        at += cell->size;
        card_scan_cell(cell, from, to, old_end, remember_edge, &scan);
    }
    return scan.has_young_target;
}

size_t card_table_scan(const CardTable *cards, Remembered *remembered, uint32_t old_end,
                       CardState next_state) {
    remembered_add_unbarriered(remembered, old_end);
    size_t card_size = (size_t)1 << heap.barrier.card_shift;
    size_t count = count_cards(old_end, card_size), dirty_count = 0;
    const Ref *crossing_map = block_data(cards->crossing_map);
    uint8_t *table = heap.barrier.table, *base = heap.base;
    for (size_t card = 0; (card = card_find_dirty(table, card, count)) < count; card++) {
        size_t from = card * card_size, to = size_min(from + card_size, old_end);
        if (!scan_card(base + crossing_map[card].offset, base + from, base + to, remembered,
                       old_end))
            table[card] = (uint8_t)next_state;
        dirty_count++;
    }
    strategy_counter_add(COUNTER_INDEX_SCANNED_CARDS, dirty_count);
    return dirty_count;
}

uint64_t card_table_get_scanned_total(UNUSED const void *state) {
    return strategy_counter_totals[COUNTER_INDEX_SCANNED_CARDS];
}

uint64_t card_table_count_dirty(UNUSED const void *state) {
    if (heap.barrier.kind != BARRIER_CARD)
        return 0;
    size_t count = count_cards(heap.barrier.card_limit, (size_t)1 << heap.barrier.card_shift);
    uint64_t dirty_count = 0;
    for (size_t card = 0; (card = card_find_dirty(heap.barrier.table, card, count)) < count; card++)
        dirty_count++;
    return dirty_count;
}

void card_table_restore_deferred(uint32_t end) {
    uint8_t *table = heap.barrier.table;
    size_t count = count_cards(end, (size_t)1 << heap.barrier.card_shift);
    for (size_t card = 0; (card += bytes_find(table + card, CARD_DEFERRED, count - card)) < count;)
        table[card++] = CARD_DIRTY;
}

uint64_t card_table_get_footprint(uint32_t card_size, uint64_t end) {
    return count_cards(end, card_size) * (1 + sizeof(Ref));
}
