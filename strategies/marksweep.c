/* marksweep: cells never move. They live in size-class pools with free lists, or in pages of their
 * own. Minor collections keep the old cells' marks and start from a list of dirty cells. A major
 * collection marks in slices behind a Dijkstra barrier, and then sweeps in slices. No minor
 * collection runs meanwhile.
 *
 * This is the collector that Cynic ships, with three departures. Marks are in a bitmap, so a sweep
 * reads no cell. Slices of marking are paced by allocation, where Cynic takes one at every
 * safepoint. Cells that are allocated during a mark are unmarked, as initialising has no barrier:
 * the mark ends in the first slice that finds nothing new from the roots. */
#include "gc/bytes.h"
#include "gc/parts/dirty_list.h"
#include "gc/parts/pools.h"
#include "gc/parts/schedule.h"
#include "gc/phase.h"
#include "gc/roots.h"

enum { MARKS_STICKY, MARKS_FLIP };

typedef struct {
    PageSpace pages;
    FreeListSpace pools;
    CollectionTrigger trigger;
    StickyMarker marker;
    ModifiedBuffer modified;
    uint32_t generational, minor_marks, incremental, lazy, sweep_slice;
    uint32_t is_marking;
} MarkSweep;

static const Option options[] = {
    {"generational", "collect young cells separately", OPTION_FLAG,
     offsetof(MarkSweep, generational), .initial = true},
    TRIGGER_NURSERY_OPTION(MarkSweep, trigger, "generational", 512 * KIB),
    TRIGGER_MAJOR_OPTIONS(MarkSweep, trigger, "generational"),
    {"minor-marks", "whether a minor collection keeps old marks, or traces everything",
     OPTION_CHOICE, offsetof(MarkSweep, minor_marks),
     .choices = (const char *const[]){"sticky", "flip", NULL}, .needs = "generational"},
    {"incremental", "mark in slices", OPTION_FLAG, offsetof(MarkSweep, incremental),
     .initial = true},
    TRIGGER_SLICE_OPTIONS(MarkSweep, trigger, "incremental", 256 * KIB),
    {"lazy", "sweep in slices, one at each safepoint", OPTION_FLAG, offsetof(MarkSweep, lazy),
     .initial = true},
    {"sweep-slice", "the bytes of arena that one slice sweeps", OPTION_SIZE,
     offsetof(MarkSweep, sweep_slice), .initial = 512 * KIB, .min = KIB, .max = GIB,
     .needs = "lazy"},
    {},
};

static HeapStatus init_strategy(uint32_t image_size) {
    MarkSweep *self = heap.strategy_state;
    if (!self->generational)
        self->trigger.nursery_size = 0;
    if (!self->incremental)
        self->trigger.pace = 0;
    self->marker.sets_unlogged_bit = self->generational || self->incremental;
    if (!self->marker.sets_unlogged_bit)
        barrier_switch(BARRIER_NONE);
    free_list_space_init(&self->pages);
    HeapStatus status = page_space_init(&self->pages, image_size);
    if (status != HEAP_OK)
        return status;
    trigger_init(&self->trigger, &self->pages);
    bool is_initialized = sticky_marker_init(&self->marker, &self->pages, SIDE_MARKS) &&
                          (!self->generational || modified_buffer_init(&self->modified));
    return is_initialized ? HEAP_OK : HEAP_HOST_REFUSED;
}

static HeapStatus refill_bump(Bump *bump, uint32_t size) {
    MarkSweep *self = heap.strategy_state;
    PageSpace *pages = &self->pages;
    /* A large cell does not grow the arena while sweeping may still free enough space for it. */
    while (size > POOL_CELL_MAX && page_space_is_sweeping(pages) &&
           (uint64_t)page_space_find_large(pages, size) + size > pages->end)
        free_list_space_sweep(&self->pools, &self->pages, self->sweep_slice);
    return trigger_record_refill(&self->trigger, pages, size,
                                 free_list_space_refill(&self->pools, &self->pages, bump, size));
}

static void write_barrier_slow(Ref source, SlotId slot, Ref target) {
    MarkSweep *self = heap.strategy_state;
    if (!self->is_marking)
        modified_buffer_record_store(&self->modified, page_space_get_marks(&self->pages), source,
                                     slot, target);
    else if (!sticky_marker_is_marked(&self->marker, target) &&
             sticky_marker_is_marked(&self->marker, source))
        sticky_marker_shade(&self->marker, target);
}

static void report_collection(MarkSweep *self, CollectionKind kind, uint32_t traced) {
    trigger_end_collection(&self->trigger, &self->pages, kind,
                           (Survivors){.live = self->marker.marked_bytes, .traced = traced});
}

static void sweep_pools(MarkSweep *self, uint32_t amount) {
    phase_enter(PHASE_SWEEP);
    free_list_space_sweep(&self->pools, &self->pages, amount);
    if (page_space_is_sweeping(&self->pages))
        heap_request_stop();
}

static void set_marking(MarkSweep *self, bool is_marking) {
    self->is_marking = is_marking;
    barrier_set_object_mask(is_marking || self->generational ? CELL_UNLOGGED : 0);
}

static void begin_major(MarkSweep *self) {
    modified_buffer_clear(&self->modified);
    sticky_marker_clear(&self->marker, &self->pages);
    trigger_begin_slices(&self->trigger);
    set_marking(self, true);
}

static void continue_major(MarkSweep *self, CollectRequest request) {
    uint32_t slice = trigger_get_slice_size(&self->trigger, request);
    if (slice < UINT32_MAX && !sticky_marker_mark_slice(&self->marker, slice))
        return trigger_schedule_slice(&self->trigger, self->trigger.next_pause);
    sticky_marker_finish(&self->marker, (TraceOptions){});
    set_marking(self, false);
    phase_enter(PHASE_SWEEP);
    free_list_space_begin_sweep(&self->pools, &self->pages);
    sweep_pools(self, self->lazy && trigger_allows_slice(request)
                          ? roots_scale_interval(self->sweep_slice)
                          : UINT32_MAX);
    report_collection(self, COLLECTION_FULL, self->marker.marked_bytes);
}

/* Cynic's minor trace before sticky marks: traces the whole heap, but retains all old cells. */
static bool trace_with_flipped_marks(MarkSweep *self, uint32_t *traced) {
    const PageSpace *pages = &self->pages;
    size_t count = live_get_word_index(pages->end);
    Block block = {};
    if (!block_resize(&block, BLOCK_SCRATCH, count * sizeof(uint64_t)))
        return false;
    uint64_t *old = block_data(block), *mark_bitmap = page_space_get_marks(pages);
    bytes_copy(old, mark_bitmap, count * sizeof(uint64_t));
    modified_buffer_clear(&self->modified);
    sticky_marker_clear(&self->marker, pages);
    sticky_marker_finish(&self->marker, (TraceOptions){});
    *traced = self->marker.marked_bytes;
    for (size_t i = 0; i < count; i++)
        mark_bitmap[i] |= old[i];
    self->marker.marked_bytes = live_count_bytes(mark_bitmap, 0, pages->end);
    block_free(&block);
    return true;
}

static HeapStatus collect_young(MarkSweep *self) {
    uint32_t old_bytes = self->marker.marked_bytes, traced;
    if (self->minor_marks == MARKS_STICKY) {
        modified_buffer_mark_young(&self->modified, &self->marker);
        traced = self->marker.marked_bytes - old_bytes;
    } else if (!trace_with_flipped_marks(self, &traced)) {
        return HEAP_HOST_REFUSED;
    }
    phase_enter(PHASE_SWEEP);
    free_list_space_sweep_dirty(&self->pools, &self->pages);
    report_collection(self, COLLECTION_MINOR, traced);
    return HEAP_OK;
}

static HeapStatus collect_garbage(CollectRequest request) {
    MarkSweep *self = heap.strategy_state;
    if (page_space_is_sweeping(&self->pages)) {
        sweep_pools(self, trigger_allows_slice(request) ? roots_scale_interval(self->sweep_slice)
                                                        : UINT32_MAX);
        if (trigger_allows_slice(request))
            return HEAP_OK;
    }
    if (!self->is_marking && !self->modified.has_overflowed &&
        !trigger_is_major_due(&self->trigger, request, self->marker.marked_bytes))
        return collect_young(self);
    /* A mark in progress retains cells that have died since, so COLLECT_PRECISE restarts it. */
    if (!self->is_marking || request == COLLECT_PRECISE)
        begin_major(self);
    continue_major(self, request);
    return HEAP_OK;
}

static void for_each_cell(CellVisitor visit, void *context) {
    const MarkSweep *self = heap.strategy_state;
    free_list_space_for_each_cell(&self->pages, visit, context);
}

static uint64_t get_max_footprint(uint64_t arena_size) {
    const MarkSweep *self = heap.strategy_state;
    bool flips = self->minor_marks == MARKS_FLIP;
    return page_space_get_footprint(arena_size, BARRIER_OBJECT) +
           sticky_marker_get_footprint(arena_size) +
           (self->generational ? log_get_footprint(arena_size) : 0) +
           side_table_get_footprint(arena_size, flips ? LIVE_BYTE_SHIFT : 0);
}

static Violation verify_invariants(void) {
    MarkSweep *self = heap.strategy_state;
    const PageSpace *pages = &self->pages;
    Violation violation = free_list_space_verify(&self->pools, &self->pages);
    if (violation.problem)
        return violation;
    if (self->is_marking)
        return sticky_marker_verify(&self->marker, pages, NULL);
    if (self->generational && self->minor_marks == MARKS_STICKY)
        return modified_buffer_verify(&self->modified, &self->marker, pages);
    return violation;
}

static const StrategyCounter counters[] = {
    COUNTER_PROMOTED_BYTES(MarkSweep, marker.marked_bytes),
    MODIFIED_BUFFER_COUNTERS(MarkSweep, modified),
    {},
};

const Strategy strategy_marksweep = {
    .name = "marksweep",
    .summary = "size-class pools, sticky minor collections, incremental marking and lazy sweeping",
    .options = options,
    .counters = counters,
    .state_size = sizeof(MarkSweep),
    .barrier = BARRIER_OBJECT,
    .start = init_strategy,
    .refill = refill_bump,
    .collect = collect_garbage,
    .notify = write_barrier_slow,
    .each_cell = for_each_cell,
    .footprint = get_max_footprint,
    .verify = verify_invariants,
};
