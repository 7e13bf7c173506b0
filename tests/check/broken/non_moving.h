/* The base of the broken strategies that use no part: a mark-sweep collector that never moves a
 * cell and never reuses memory. It passes the modes without a memory limit, unless the including
 * file sets a member of `faults`. */
#pragma once

#include "gc/arena.h"
#include "gc/phase.h"
#include "gc/scan.h"
#include "gc/strategy.h"
#include "gc/table.h"

typedef struct {
    bool frees_flattened_ropes, counts_survivors_as_allocation, omits_phases, omits_poisoning;
} Faults;

static const Faults faults = {FAULT};

typedef struct {
    Ref *bottom, *top;
} MarkStack;

static bool is_marked(Ref cell) {
    return ((Cell *)cell_at(cell))->gc_bits;
}

static void mark_edge(Ref *edge, void *context) {
    MarkStack *stack = context;
    Ref target = *edge;
    if (faults.frees_flattened_ropes && cell_is_flattened_rope(cell_at(target)))
        target = rope_get_flat(cell_at(target));
    if (!is_marked(target)) {
        ((Cell *)cell_at(target))->gc_bits = 1;
        *stack->top++ = target;
    }
}

static void mark_weak_values(MarkStack *stack) {
    for (Ref ref = heap_roots()->tables; !ref_is_null(ref);) {
        Table *table = cell_at(ref);
        bool is_traced = is_marked(ref) && cell_has_trait(&table->header, TRAIT_EPHEMERONS);
        for (uint32_t i = 0; is_traced && i < table->used; i++) {
            TableEntry *entry = &table->entries[i];
            if (value_is_ref(entry->value.value) && is_marked(value_ref(entry->key.value)))
                mark_edge((Ref *)&entry->value, stack);
        }
        ref = table->next_table;
    }
}

static void clear_dead_entries(Table *table) {
    table_unlink_from(table, 0);
    for (TableEntry *entry = table->entries; entry < table->entries + table->used; entry++) {
        if (value_is_ref(entry->key.value) && !is_marked(value_ref(entry->key.value))) {
            table_clear_entry(table, entry);
            heap.counters.weak_entries_cleared++;
        }
    }
    table_link_from(table, 0);
}

static void sweep_tables(void) {
    for (Ref *link = &heap_roots()->tables; !ref_is_null(*link);) {
        Table *table = cell_at(*link);
        if (!is_marked(*link)) {
            *link = table->next_table;
            continue;
        }
        if (cell_has_trait(&table->header, TRAIT_EPHEMERONS))
            clear_dead_entries(table);
        link = &table->next_table;
    }
}

static void for_each_cell(CellVisitor visit, void *context) {
    for (Ref ref = {}; ref.offset < heap.bumps[0].cursor;) {
        const Cell *cell = cell_at(ref);
        if (cell->kind != CELL_FREE)
            visit(ref, context);
        ref.offset += cell->size;
    }
}

static void sweep_cell(Ref ref, void *live_bytes) {
    Cell *cell = cell_at(ref);
    if (cell->gc_bits) {
        cell->gc_bits = 0;
        *(uint32_t *)live_bytes += cell->size;
        return;
    }
    cell->kind = CELL_FREE;
    if (!faults.omits_poisoning)
        arena_note_free(ref.offset + sizeof(Cell), ref.offset + cell->size);
}

static HeapStatus collect_garbage(UNUSED CollectRequest request) {
    Bump *bump = &heap.bumps[0];
    Block block = {};
    if (!block_resize(&block, BLOCK_SCRATCH, bump->cursor / CELL_MIN_SIZE * sizeof(Ref)))
        return HEAP_HOST_REFUSED;
    if (!faults.omits_phases)
        phase_enter(PHASE_MARK);
    MarkStack stack = {block_data(block), block_data(block)};
    for (mark_edge(&REF_NULL, &stack); stack.top > stack.bottom; mark_weak_values(&stack))
        while (stack.top > stack.bottom)
            cell_scan(cell_at(*--stack.top), MIN_NON_NULL_OFFSET, mark_edge, &stack);
    block_free(&block);
    sweep_tables();
    uint32_t live_bytes = 0;
    for_each_cell(sweep_cell, &live_bytes);
    if (faults.counts_survivors_as_allocation) {
        bump_grant(bump, bump->cursor - live_bytes, bump->limit);
        bump->cursor += live_bytes;
    }
    heap_report_collection(COLLECTION_FULL, (Survivors){.live = live_bytes, .traced = live_bytes});
    return HEAP_OK;
}

static HeapStatus init_strategy(uint32_t image_size) {
    bump_grant(&heap.bumps[0], image_size, image_size);
    return HEAP_OK;
}

static HeapStatus refill_bump(Bump *bump, uint32_t size) {
    HeapStatus status = arena_reach((uint64_t)bump->cursor + size);
    if (status == HEAP_OK)
        bump_grant(bump, bump->cursor, arena_room());
    return status;
}

static uint64_t get_max_footprint(uint64_t arena_size) {
    return arena_size + arena_size / CELL_MIN_SIZE * sizeof(Ref);
}

const Strategy strategy_broken = {
    .name = "broken",
    .summary = "has a fault",
    .start = init_strategy,
    .refill = refill_bump,
    .collect = collect_garbage,
    .each_cell = for_each_cell,
    .footprint = get_max_footprint,
};
