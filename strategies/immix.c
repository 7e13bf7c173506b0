/* immix: bump allocation into the free lines of blocks. A collection marks in place and frees whole
 * lines, and moves cells only out of blocks that are sparse.
 *
 * From Blackburn and McKinley (2008), with their sticky generations as an option. Departures: line
 * marks are exact (gc/parts/lines.h), blocks are chosen for evacuation by their live bytes
 * (gc/parts/evacuation.c), and minor collections move nothing. */
#include "gc/parts/dirty_list.h"
#include "gc/parts/evacuation.h"
#include "gc/parts/schedule.h"
#include "gc/parts/tables.h"

typedef struct {
    PageSpace pages;
    ImmixSpace immix;
    CollectionTrigger trigger;
    StickyMarker marker;
    ModifiedBuffer modified;
    uint32_t sticky, evacuate, headroom;
} Immix;

static const Option options[] = {
    IMMIX_SPACE_OPTIONS(Immix),
    {"sticky", "collect young cells separately, keeping the old cells' marks", OPTION_FLAG,
     .state_offset = offsetof(Immix, sticky)},
    TRIGGER_NURSERY_OPTION(Immix, trigger, "sticky", 4 * MIB),
    TRIGGER_MAJOR_OPTIONS(Immix, trigger, "sticky"),
    EVACUATION_OPTIONS(Immix),
    {},
};

static HeapStatus init_strategy(uint32_t image_size) {
    Immix *self = heap.strategy_state;
    if (!self->sticky) {
        self->trigger.nursery_size = 0;
        barrier_switch(BARRIER_NONE);
    }
    heap_set_may_move(self->evacuate);
    if (self->evacuate)
        self->pages.extra_reserve = (uint32_t)ratio_of(heap.arena.cap, self->headroom);
    self->marker.sets_unlogged_bit = self->sticky;
    immix_space_init(&self->immix, &self->pages);
    HeapStatus status = page_space_init(&self->pages, image_size);
    if (status != HEAP_OK)
        return status;
    trigger_init(&self->trigger, &self->pages);
    bool is_initialized = sticky_marker_init(&self->marker, &self->pages, SIDE_MARKS) &&
                          (!self->sticky || modified_buffer_init(&self->modified));
    return is_initialized ? HEAP_OK : HEAP_HOST_REFUSED;
}

static HeapStatus refill_bump(Bump *bump, uint32_t size) {
    Immix *self = heap.strategy_state;
    HeapStatus status = immix_space_refill(&self->immix, &self->pages, bump, size);
    return trigger_record_refill(&self->trigger, &self->pages, size, status);
}

static void write_barrier_slow(Ref source, SlotId slot, Ref target) {
    Immix *self = heap.strategy_state;
    modified_buffer_record_store(&self->modified, page_space_get_marks(&self->pages), source, slot,
                                 target);
}

static void trace_full_heap(Immix *self) {
    PageSpace *pages = &self->pages;
    EvacuationPlan plan = self->evacuate
                              ? evacuation_select_blocks(&self->immix, pages, self->headroom)
                              : (EvacuationPlan){};
    modified_buffer_clear(&self->modified);
    sticky_marker_clear(&self->marker, pages);
    if (plan.selected_bytes == 0)
        return sticky_marker_finish(&self->marker, (TraceOptions){});

    Trace trace;
    page_space_begin_copying(pages, plan.max_growth);
    sticky_marker_begin_trace(&self->marker, &trace, evacuation_get_loop());
    trace_set_to_space(&trace, pages, immix_space_as_to_space(&self->immix));
    trace_scan_roots(&trace);
    trace_finish(&trace);
    sticky_marker_end_trace(&self->marker, &trace);
    tables_rehash(false, self->sticky ? UINT32_MAX : 0);
}

static HeapStatus collect_garbage(CollectRequest request) {
    Immix *self = heap.strategy_state;
    const StickyMarker *marker = &self->marker;
    bool is_major = self->modified.has_overflowed ||
                    trigger_is_major_due(&self->trigger, request, marker->marked_bytes);
    uint32_t untraced_bytes = is_major ? 0 : marker->marked_bytes;
    if (is_major)
        trace_full_heap(self);
    else
        modified_buffer_mark_young(&self->modified, &self->marker);

    CollectionKind kind = is_major ? COLLECTION_FULL : COLLECTION_MINOR;
    immix_space_sweep(&self->immix, &self->pages, kind);
    trigger_end_collection(
        &self->trigger, &self->pages, kind,
        (Survivors){.live = marker->marked_bytes, .traced = marker->marked_bytes - untraced_bytes});
    return HEAP_OK;
}

static void for_each_cell(CellVisitor visit, void *context) {
    const Immix *self = heap.strategy_state;
    immix_space_for_each_cell(&self->pages, visit, context);
}

static uint64_t get_max_footprint(uint64_t arena_size) {
    const Immix *self = heap.strategy_state;
    return page_space_get_footprint(arena_size, BARRIER_OBJECT) +
           immix_space_get_footprint(&self->immix, &self->pages, arena_size) +
           sticky_marker_get_footprint(arena_size) +
           (self->sticky ? log_get_footprint(arena_size) : 0);
}

static Violation verify_invariants(void) {
    Immix *self = heap.strategy_state;
    Violation violation = immix_space_verify(&self->pages);
    if (violation.problem || !self->sticky)
        return violation;
    return modified_buffer_verify(&self->modified, &self->marker, &self->pages);
}

static const StrategyCounter counters[] = {
    COUNTER_PROMOTED_BYTES(Immix, marker.marked_bytes),
    MODIFIED_BUFFER_COUNTERS(Immix, modified),
    {},
};

const Strategy strategy_immix = {
    .name = "immix",
    .summary = "bump allocation into the free lines of blocks, with opportunistic evacuation",
    .options = options,
    .counters = counters,
    .state_size = sizeof(Immix),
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
