/* gencopy: a copying nursery over a copying old generation.
 *
 * New cells are bump-allocated in the nursery. When it is full, a minor collection copies its
 * survivors into the old generation, starting from the roots and from the old-to-young references
 * that the write barrier has remembered. When the old generation has grown, a major collection
 * copies both generations into a new old generation and frees the rest. Half of the memory for
 * small cells is therefore a copy reserve.
 *
 * From Appel (1989), with the nursery policies and the large-object space of MMTk's GenCopy
 * (Blackburn, Cheng and McKinley, 2004). `promotion-age` adds Ungar's survivor space (1984).
 * Departures: the semispaces are sets of blocks and not address ranges, so that large cells can
 * stay in place between them; and the base image is marked in place, as MMTk's boot image is. */
#include "gc/parts/copy_space.h"
#include "gc/parts/nursery.h"

enum { BLOCK_SIZE = 32 * KIB };

typedef struct {
    PageSpace pages; /* also holds the base image and the large cells */
    Nursery nursery;
    CopySpace mature;
} GenCopy;

static const Option options[] = {NURSERY_OPTIONS(GenCopy), {}};

static HeapStatus init_strategy(uint32_t image_size) {
    GenCopy *self = heap.strategy_state;
    self->pages.block_size = BLOCK_SIZE;
    return nursery_init(&self->nursery, &self->pages, image_size);
}

static HeapStatus refill_bump(Bump *bump, uint32_t size) {
    GenCopy *self = heap.strategy_state;
    return nursery_refill(&self->nursery, &self->pages, bump, size);
}

static void write_barrier_slow(Ref source, SlotId slot, Ref target) {
    GenCopy *self = heap.strategy_state;
    remembered_set_record_store(&self->nursery.remembered, &self->pages, source, slot, target);
}

static HeapStatus collect_garbage(CollectRequest request) {
    GenCopy *self = heap.strategy_state;
    PageSpace *pages = &self->pages;
    ToSpace to_space = copy_space_as_to_space(&self->mature);
    CollectionKind kind = nursery_select_collection(&self->nursery, pages, request);
    if (kind == COLLECTION_MINOR) {
        nursery_trace_minor(&self->nursery, pages, to_space);
    } else {
        uint32_t from_space_size = copy_space_flip(&self->mature, pages);
        nursery_trace_major(&self->nursery, pages, to_space, from_space_size, COPY_MOST);
    }
    copy_space_sweep(&self->mature, pages, kind);
    /* The next major collection may copy every old cell. */
    nursery_end_collection(&self->nursery, pages, kind, self->mature.size);
    return HEAP_OK;
}

static void for_each_cell(CellVisitor visit, void *context) {
    copy_space_for_each_cell(&((const GenCopy *)heap.strategy_state)->pages, visit, context);
}

static uint64_t get_max_footprint(uint64_t arena_size) {
    return nursery_get_footprint(&((const GenCopy *)heap.strategy_state)->nursery, arena_size);
}

static const StrategyCounter counters[] = {NURSERY_COUNTERS(GenCopy), {}};

const Strategy strategy_gencopy = {
    .name = "gencopy",
    .summary = "a copying nursery over a copying old generation",
    .options = options,
    .counters = counters,
    .state_size = sizeof(GenCopy),
    .barrier = BARRIER_OBJECT,
    .moves = true,
    .start = init_strategy,
    .refill = refill_bump,
    .collect = collect_garbage,
    .notify = write_barrier_slow,
    .each_cell = for_each_cell,
    .footprint = get_max_footprint,
};
