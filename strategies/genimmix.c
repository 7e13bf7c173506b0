/* genimmix: a copying nursery over an Immix old generation.
 *
 * New cells are bump-allocated in the nursery. A minor collection copies its survivors into the
 * free lines of the old generation's blocks, starting from the roots and from the old-to-young
 * references that the write barrier has remembered. A major collection empties the nursery too, but
 * marks old cells in place and frees whole lines; it moves old cells only out of sparse blocks.
 * Only the nursery therefore needs a full copy reserve.
 *
 * This is G|IX of Blackburn and McKinley (2008), which MMTk calls GenImmix. It has the departures
 * of strategies/immix.c, and `promotion-age` adds Ungar's survivor space (1984). */
#include "gc/parts/evacuation.h"
#include "gc/parts/nursery.h"

typedef struct {
    PageSpace pages; /* also holds the base image and the large cells */
    ImmixSpace immix;
    Nursery nursery;
    uint32_t evacuate, headroom;
} GenImmix;

static const Option options[] = {
    NURSERY_OPTIONS(GenImmix),
    IMMIX_SPACE_OPTIONS(GenImmix),
    EVACUATION_OPTIONS(GenImmix),
    {},
};

static HeapStatus init_strategy(uint32_t image_size) {
    GenImmix *self = heap.strategy_state;
    if (self->evacuate)
        self->pages.extra_reserve = (uint32_t)ratio_of(heap.arena.cap, self->headroom);
    immix_space_init(&self->immix, &self->pages);
    return nursery_init(&self->nursery, &self->pages, image_size);
}

static HeapStatus refill_bump(Bump *bump, uint32_t size) {
    GenImmix *self = heap.strategy_state;
    return nursery_refill(&self->nursery, &self->pages, bump, size);
}

static void write_barrier_slow(Ref source, SlotId slot, Ref target) {
    GenImmix *self = heap.strategy_state;
    remembered_set_record_store(&self->nursery.remembered, &self->pages, source, slot, target);
}

static void trace_both_generations(GenImmix *self, ToSpace to_space) {
    EvacuationPlan plan = {};
    if (self->evacuate)
        plan = evacuation_select_blocks(&self->immix, &self->pages, self->headroom);
    nursery_trace_major(&self->nursery, &self->pages, to_space, plan.selected_bytes, COPY_FEW);
}

static HeapStatus collect_garbage(CollectRequest request) {
    GenImmix *self = heap.strategy_state;
    ToSpace to_space = immix_space_as_to_space(&self->immix);
    CollectionKind kind = nursery_select_collection(&self->nursery, &self->pages, request);
    if (kind == COLLECTION_MINOR)
        nursery_trace_minor(&self->nursery, &self->pages, to_space);
    else
        trace_both_generations(self, to_space);
    immix_space_sweep(&self->immix, &self->pages, kind);
    /* Evacuation is opportunistic, so the old generation needs no copy reserve. */
    nursery_end_collection(&self->nursery, &self->pages, kind, 0);
    return HEAP_OK;
}

static void for_each_cell(CellVisitor visit, void *context) {
    immix_space_for_each_cell(&((const GenImmix *)heap.strategy_state)->pages, visit, context);
}

static uint64_t get_max_footprint(uint64_t arena_size) {
    const GenImmix *self = heap.strategy_state;
    return nursery_get_footprint(&self->nursery, arena_size) +
           immix_space_get_footprint(&self->immix, &self->pages, arena_size);
}

static Violation verify_invariants(void) {
    return immix_space_verify(&((const GenImmix *)heap.strategy_state)->pages);
}

static const StrategyCounter counters[] = {NURSERY_COUNTERS(GenImmix), {}};

const Strategy strategy_genimmix = {
    .name = "genimmix",
    .summary = "a copying nursery over an Immix old generation",
    .options = options,
    .counters = counters,
    .state_size = sizeof(GenImmix),
    .barrier = BARRIER_OBJECT,
    .moves = true,
    .start = init_strategy,
    .refill = refill_bump,
    .collect = collect_garbage,
    .notify = write_barrier_slow,
    .each_cell = for_each_cell,
    .footprint = get_max_footprint,
    .verify = verify_invariants,
};
