/* The three barriers' records, and their conversion into log entries.
 *
 * A card covers one word of the mark bitmap. The crossing map gives the cell that contains a card's
 * first byte. It is filled on demand, so promotion does not maintain it; an entry stays valid until
 * the next full collection, since old cells neither die nor move before then. */
#include "gc/parts/remembered_set.h"

#include "gc/parts/card_table.h"
#include "gc/phase.h"

enum { CARD_SIZE = LIVE_WORD_SPAN, CROSSING_MAP_SHIFT = LIVE_WORD_SHIFT - 2 };

BarrierKind remembered_set_get_barrier(const RememberedSet *set) {
    return (const BarrierKind[]){BARRIER_CARD, BARRIER_OBJECT, BARRIER_FIELD}[set->kind];
}

bool remembered_set_init(RememberedSet *set, PageSpace *pages) {
    if (set->kind == REMEMBER_CARDS) {
        pages->shifts[SIDE_CROSSING_MAP] = CROSSING_MAP_SHIFT;
        barrier_set_card_size(CARD_SIZE);
        barrier_set_card_limit(UINT32_MAX);
    }
    barrier_switch(remembered_set_get_barrier(set));
    return modified_buffer_init(&set->buffer);
}

uint64_t remembered_set_get_footprint(const RememberedSet *set, uint64_t arena_size) {
    return log_get_footprint(arena_size) +
           side_table_get_footprint(arena_size,
                                    set->kind == REMEMBER_CARDS ? CROSSING_MAP_SHIFT : 0);
}

void remembered_set_record_store(RememberedSet *set, const PageSpace *pages, Ref source,
                                 SlotId slot, Ref target) {
    if (set->kind == REMEMBER_OBJECTS)
        return modified_buffer_record_store(&set->buffer, page_space_get_marks(pages), source, slot,
                                            target);
    if (slot_is_weak(cell_at(source), slot))
        return;
    *barrier_get_field_word(slot.bits) &= ~barrier_get_field_bit(slot.bits);
    if (!log_append(&set->buffer.log, log_entry_from_slot(slot)))
        set->buffer.has_overflowed = true;
}

static void append_entry(RememberedSet *set, Ref entry) {
    if (!cell_stack_push(&set->buffer.log, entry))
        set->buffer.has_overflowed = true;
}

static bool is_region_start(const PageSpace *pages, uint32_t offset) {
    return offset % SPACE_PAGE_SIZE == 0 && *page_space_get_kind(pages, offset) != REGION_CONTINUED;
}

/* Returns the old cell that contains the first byte of `card`, or that byte if it is in none. */
static uint32_t find_first_cell(const PageSpace *pages, uint32_t card) {
    const uint64_t *marks = page_space_get_marks(pages);
    uint32_t *crossing_map = page_space_get_table(pages, SIDE_CROSSING_MAP), known_card = card;
    while (!crossing_map[known_card] && marks[known_card] & 1 &&
           !is_region_start(pages, known_card * CARD_SIZE))
        known_card--;
    uint32_t offset = crossing_map[known_card] ? crossing_map[known_card] : known_card * CARD_SIZE;
    while (known_card < card) {
        uint32_t card_start = ++known_card * CARD_SIZE;
        for (;;) {
            if (!live_test(marks, offset))
                offset = live_find_live(marks, offset, card_start);
            uint32_t end = offset + ((const Cell *)cell_at((Ref){offset}))->size;
            if (end > card_start)
                break;
            offset = end;
        }
        crossing_map[known_card] = offset;
    }
    return offset;
}

typedef struct {
    RememberedSet *set;
    const uint64_t *marks;
} CardScan;

/* The slot holds a reference until the collection reads it, so its type does not matter. */
ALWAYS_INLINE void log_edge_if_young(Ref *edge, void *context) {
    const CardScan *scan = context;
    if (!live_test(scan->marks, edge->offset))
        append_entry(scan->set, log_entry_from_slot((SlotId){ref_from_pointer(edge).offset}));
}

static NEVER_INLINE void scan_card(RememberedSet *set, const PageSpace *pages, uint32_t card) {
    CardScan scan = {set, page_space_get_marks(pages)};
    uint32_t from = card * CARD_SIZE, to = from + CARD_SIZE;
    for (uint32_t offset = find_first_cell(pages, card); offset < to;) {
        if (!live_test(scan.marks, offset) &&
            (offset = live_find_live(scan.marks, offset, to)) == to)
            return;
        Cell *cell = cell_at((Ref){offset});
        offset += cell->size;
        card_scan_cell(cell, heap.base + from, heap.base + to, MIN_NON_NULL_OFFSET,
                       log_edge_if_young, &scan);
    }
}

static uint32_t count_cards(const PageSpace *pages) {
    return pages->end / CARD_SIZE;
}

static void scan_dirty_cards(RememberedSet *set, const PageSpace *pages) {
    const uint64_t *marks = page_space_get_marks(pages);
    uint8_t *cards = heap.barrier.table;
    for (size_t card = 0, count = count_cards(pages);
         (card = card_find_dirty(cards, card, count)) < count; card++) {
        cards[card] = CARD_CLEAN;
        if (marks[card])
            scan_card(set, pages, (uint32_t)card);
    }
}

uint64_t remembered_set_count_entries(const RememberedSet *set, Block marks) {
    if (set->kind != REMEMBER_CARDS)
        return set->buffer.log.count;
    const uint64_t *words = block_data(marks);
    size_t count =
        size_min(block_get_size(marks) / sizeof *words, block_get_size(heap.barrier.table_block));
    uint64_t dirty_count = 0;
    for (size_t card = 0; (card = card_find_dirty(heap.barrier.table, card, count)) < count; card++)
        dirty_count += words[card] != 0;
    return dirty_count;
}

bool remembered_set_prepare(RememberedSet *set, const PageSpace *pages) {
    Phase outer = phase_enter(PHASE_WALK);
    const Ref *entry = cell_stack_cells(&set->buffer.log), *end = entry + set->buffer.log.count;
    if (set->kind == REMEMBER_CARDS)
        scan_dirty_cards(set, pages);
    else if (set->kind == REMEMBER_FIELDS)
        for (; entry < end; entry++)
            *barrier_get_field_word(entry->offset) |= barrier_get_field_bit(entry->offset);
    phase_enter(outer);
    return !set->buffer.has_overflowed;
}

RememberedEntries remembered_set_take_entries(RememberedSet *set) {
    RememberedEntries entries = {cell_stack_cells(&set->buffer.log), set->buffer.log.count};
    modified_buffer_clear(&set->buffer);
    return entries;
}

void remembered_set_add_slot(RememberedSet *set, SlotId slot) {
    if (set->kind == REMEMBER_CARDS)
        heap.barrier.table[slot.bits / CARD_SIZE] = CARD_DIRTY;
    else
        append_entry(set, log_entry_from_slot(slot));
}

void remembered_set_add_cell(RememberedSet *set, Ref cell) {
    if (set->kind != REMEMBER_CARDS)
        return append_entry(set, cell);
    uint32_t last = cell.offset + ((const Cell *)cell_at(cell))->size - 1;
    for (uint32_t card = cell.offset / CARD_SIZE; card <= last / CARD_SIZE; card++)
        heap.barrier.table[card] = CARD_DIRTY;
}

/* The sweep sets the field barrier's bits, and the trace sets CELL_UNLOGGED. */
void remembered_set_clear(RememberedSet *set, const PageSpace *pages) {
    modified_buffer_clear(&set->buffer);
    if (set->kind != REMEMBER_CARDS)
        return;
    bytes_fill(heap.barrier.table, CARD_CLEAN, count_cards(pages));
    bytes_fill(page_space_get_table(pages, SIDE_CROSSING_MAP), 0,
               count_cards(pages) * sizeof(uint32_t));
}
