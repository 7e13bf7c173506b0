/* A strategy that frees nothing and maintains a shadow copy of every slot from the `call` barrier
 * alone. Its invariant is that the heap equals the shadow copy, so it passes the verifier only if
 * the VM reports every store, with the correct source cell. */
#include "gc/fields.h"
#include "gc/parts/bump_space.h"

typedef struct {
    Block slots; /* the reference stored at each 4-byte arena offset */
    uint32_t recorded_end;
    Ref invalid_source;
} ShadowHeap;

static Ref *get_shadow_slot(const ShadowHeap *shadow, uint32_t offset) {
    return (Ref *)block_data(shadow->slots) + offset / sizeof(Ref);
}

static void write_barrier_slow(Ref source, SlotId slot, Ref target) {
    ShadowHeap *shadow = heap.strategy_state;
    uint32_t offset = slot_get_offset(slot);
    if (offset - source.offset >= ((Cell *)cell_at(source))->size)
        shadow->invalid_source = source;
    if (offset < shadow->recorded_end)
        *get_shadow_slot(shadow, offset) = target;
}

static void for_each_slot(const Cell *cell, SlotVisitor visit, void *context) {
    cell_for_each_slot(cell, visit, context);
    if (!cell_has_trait(cell, TRAIT_EPHEMERONS))
        return;
    for (uint32_t i = 0, offset = sizeof(Table); i < ((const Table *)cell)->used; i++) {
        visit(cell, offset + offsetof(TableEntry, key), true, context);
        visit(cell, offset + offsetof(TableEntry, value), true, context);
        offset += sizeof(TableEntry);
    }
}

static void record_slot(const Cell *cell, uint32_t offset, bool holds_value, void *shadow) {
    *get_shadow_slot(shadow, ref_from_pointer(cell).offset + offset) =
        cell_get_slot_target(cell, offset, holds_value);
}

static HeapStatus record_new_cells(void) {
    ShadowHeap *shadow = heap.strategy_state;
    if (!block_resize(&shadow->slots, BLOCK_LASTING, bump_space_length()))
        return HEAP_HOST_REFUSED;
    while (shadow->recorded_end < bump_space_length()) {
        const Cell *cell = cell_at((Ref){shadow->recorded_end});
        for_each_slot(cell, record_slot, shadow);
        shadow->recorded_end += cell->size;
    }
    return HEAP_OK;
}

typedef struct {
    const ShadowHeap *shadow;
    uint32_t match_count, mismatch_count; /* counts of references */
} SlotCounts;

static void compare_slot(const Cell *cell, uint32_t offset, bool holds_value, void *context) {
    SlotCounts *counts = context;
    Ref target = cell_get_slot_target(cell, offset, holds_value);
    if (target.offset !=
        get_shadow_slot(counts->shadow, ref_from_pointer(cell).offset + offset)->offset)
        counts->mismatch_count++;
    else
        counts->match_count += !ref_is_null(target);
}

static Violation verify_invariants(void) {
    const ShadowHeap *shadow = heap.strategy_state;
    if (!ref_is_null(shadow->invalid_source))
        return (Violation){"was passed to the barrier as the source of a slot outside its bounds",
                           shadow->invalid_source};
    for (Ref ref = {}; ref.offset < shadow->recorded_end;) {
        const Cell *cell = cell_at(ref);
        SlotCounts counts = {.shadow = shadow};
        for_each_slot(cell, compare_slot, &counts);
        for (uint32_t offset = 0; !cell_has_trait(cell, TRAIT_LEAF) && offset < cell->size;
             offset += sizeof(Ref))
            counts.match_count -= !ref_is_null(*get_shadow_slot(shadow, ref.offset + offset));
        if (!cell_has_trait(cell, TRAIT_UNBARRIERED) &&
            (counts.mismatch_count || counts.match_count))
            return (Violation){"gained or lost a reference without a barrier", ref};
        ref.offset += cell->size;
    }
    return (Violation){};
}

static HeapStatus init_strategy(uint32_t image_size) {
    bump_space_start(image_size);
    return record_new_cells();
}

static HeapStatus collect_garbage(UNUSED CollectRequest request) {
    HeapStatus status = record_new_cells();
    if (status == HEAP_OK)
        bump_space_collected(COLLECTION_FULL, (Survivors){.live = bump_space_length()});
    return status;
}

static uint64_t get_max_footprint(uint64_t arena_size) {
    return 2 * arena_size;
}

const Strategy strategy_shadow_heap = {
    .name = "shadow_heap",
    .summary = "checks that the barrier sees every change of a slot",
    .state_size = sizeof(ShadowHeap),
    .barrier = BARRIER_CALL,
    .start = init_strategy,
    .refill = bump_space_refill,
    .collect = collect_garbage,
    .notify = write_barrier_slow,
    .each_cell = bump_space_each_cell,
    .footprint = get_max_footprint,
    .immortal_end = bump_space_length,
    .verify = verify_invariants,
};
