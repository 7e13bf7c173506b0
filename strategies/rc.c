/* rc: reference counting on Immix's blocks and lines. Each pause counts what has changed since the
 * last, and the decrements follow in slices. When old cells grow in spite of that, a backup trace
 * finds cycles, stuck counts and dead entries of weak tables. It runs a slice in each pause or, if
 * `concurrent` is set, on a second thread between the pauses.
 *
 * From LXR (Zhao, Blackburn and McKinley, 2022). Departures: counts are in the header's spare byte,
 * no cell moves, and decrements run in pauses. The sliced trace follows the logged slots' new
 * values instead of a snapshot. The concurrent one stops for each pause, and no cell is freed until
 * it ends. A trace's garbage is decremented too, so counts stay exact. A precise collection, or a
 * log that overflows, traces and recounts. */
#include "gc/parts/counts.h"
#include "gc/parts/lines.h"
#include "gc/parts/schedule.h"
#include "gc/phase.h"
#include "gc/roots.h"

enum { LOG_COUNTED, LOG_IGNORED };

typedef struct {
    PageSpace pages;
    ImmixSpace immix;
    CollectionTrigger trigger;
    SnapshotMarker marker;
    RefCounts counts;
    uint32_t log, count_bits, lazy, decrement_slice, concurrent, concurrent_pace, incremental;
    uint32_t
        released_root_count; /* the first entries of `counts.released`; the barrier adds more */
    uint32_t last_old_bytes, last_promoted; /* at the previous pause */
} Rc;

static const Option options[] = {
    IMMIX_SPACE_OPTIONS(Rc),
    {"log", "ignored: keep the barrier but reclaim by tracing, to measure the barrier alone",
     OPTION_CHOICE, offsetof(Rc, log),
     .choices = (const char *const[]){"counted", "ignored", NULL}},
    TRIGGER_NURSERY_OPTION(Rc, trigger, "log=counted", MIB),
    TRIGGER_MAJOR_OPTIONS(Rc, trigger, "log=counted"),
    {"count-bits", "the width of a count, which saturates at its maximum", OPTION_NUMBER,
     offsetof(Rc, count_bits), .initial = 7, .min = 2, .max = 7, .needs = "log=counted"},
    {"lazy", "decrement in slices, one at each safepoint", OPTION_FLAG, offsetof(Rc, lazy),
     .initial = true, .needs = "log=counted"},
    {"decrement-slice", "the bytes of cells that one slice frees", OPTION_SIZE,
     offsetof(Rc, decrement_slice), .initial = 256 * KIB, .min = 16, .max = GIB, .needs = "lazy"},
    {"concurrent", "run the backup trace on a second thread", OPTION_FLAG, offsetof(Rc, concurrent),
     .needs = "log=counted"},
    {"concurrent-pace", "the bytes that the second thread marks for each byte allocated",
     OPTION_NUMBER, offsetof(Rc, concurrent_pace), .initial = 2, .min = 2, .max = 1000000,
     .needs = "concurrent"},
    {"incremental", "run the backup trace in slices", OPTION_FLAG, offsetof(Rc, incremental),
     .initial = true, .needs = "concurrent=off"},
    TRIGGER_SLICE_OPTIONS(Rc, trigger, "incremental", 2 * MIB),
    {},
};

static HeapStatus init_strategy(uint32_t image_size) {
    Rc *self = heap.strategy_state;
    PageSpace *pages = &self->pages;
    if (self->concurrent)
        self->trigger.pace = self->concurrent_pace;
    else if (!self->incremental)
        self->trigger.pace = 0;
    if (self->log == LOG_IGNORED)
        self->trigger.nursery_size = self->trigger.pace = 0;
    else if (!self->concurrent)
        pages->shifts[SIDE_SECOND_MARKS] = LIVE_BYTE_SHIFT;
    immix_space_init(&self->immix, pages);
    HeapStatus status = page_space_init(pages, image_size);
    if (status != HEAP_OK)
        return status;
    trigger_init(&self->trigger, pages);
    if (!sticky_marker_init(&self->marker.sticky, pages, SIDE_MARKS) ||
        !refcount_init(&self->counts, self->count_bits, self->concurrent))
        return HEAP_HOST_REFUSED;
    refcount_recount(&self->counts, pages);
    return HEAP_OK;
}

static HeapStatus refill_bump(Bump *bump, uint32_t size) {
    Rc *self = heap.strategy_state;
    HeapStatus status = immix_space_refill(&self->immix, &self->pages, bump, size);
    return trigger_record_refill(&self->trigger, &self->pages, size, status);
}

static void write_barrier_slow(UNUSED Ref source, SlotId slot, UNUSED Ref target) {
    refcount_log_store(&((Rc *)heap.strategy_state)->counts, slot);
}

static void snapshot_barrier_slow(Ref source, SlotId slot, UNUSED Ref target) {
    Rc *self = heap.strategy_state;
    if (self->counts.stage == TRACE_SNAPSHOT)
        undo_log_record(&self->marker.undo_log, source, slot);
    refcount_log_store(&self->counts, slot);
}

static void report_collection(Rc *self, CollectionKind kind, Survivors survivors) {
    trigger_end_collection(&self->trigger, &self->pages, kind, survivors);
}

/* Abandons any backup trace, and needs no host allocation. */
static void collect_by_tracing(Rc *self) {
    StickyMarker *marker = &self->marker.sticky;
    marker->bitmap = self->pages.tables[SIDE_MARKS];
    marker->keeps_ropes = false;
    sticky_marker_clear(marker, &self->pages);
    sticky_marker_finish(marker, (TraceOptions){});
    phase_enter(PHASE_INCREMENT);
    if (self->log == LOG_COUNTED)
        refcount_recount(&self->counts, &self->pages);
    immix_space_sweep(&self->immix, &self->pages, COLLECTION_FULL);
    report_collection(self, COLLECTION_FULL,
                      (Survivors){.live = marker->marked_bytes, .traced = marker->marked_bytes});
}

static void release_weak_value(const TableEntry *entry) {
    if (value_is_ref(entry->value.value))
        refcount_add_decrement(&((Rc *)heap.strategy_state)->counts, value_ref(entry->value.value));
}

/* Shades the overwritten references, during a concurrent trace, and applies the increments. Returns
 * false if a log has overflowed or an allocation has failed. */
static bool apply_increments(Rc *self) {
    RefCounts *counts = &self->counts;
    if (counts->stage != TRACE_SNAPSHOT)
        return refcount_apply_increments(counts, &self->pages);
    if (counts->has_lost_decrement || !snapshot_marker_resume(&self->marker, &self->pages))
        return false;
    snapshot_marker_shade_overwritten(
        &self->marker, cell_stack_cells(&counts->released) + self->released_root_count,
        counts->released.count - self->released_root_count);
    return refcount_apply_snapshot_increments(counts, &self->pages, &self->marker);
}

/* Call after the increments, when all reachable cells are old. Returns false if an allocation
 * fails. */
static bool begin_trace(Rc *self) {
    if (self->concurrent) {
        if (!snapshot_marker_begin(&self->marker, &self->pages))
            return false;
        barrier_install(snapshot_barrier_slow);
    } else {
        sticky_marker_begin_side_trace(&self->marker.sticky, self->pages.tables[SIDE_SECOND_MARKS]);
    }
    self->counts.stage = self->concurrent ? TRACE_SNAPSHOT : TRACE_MARKING;
    self->counts.trace_marks = self->marker.sticky.bitmap;
    trigger_begin_slices(&self->trigger);
    return true;
}

/* Does this pause's part of the backup trace, and returns true if the trace is complete. */
static bool continue_trace(Rc *self, CollectRequest request) {
    StickyMarker *marker = &self->marker.sticky;
    TraceOptions trace_options = {.before_clear = release_weak_value};
    if (self->concurrent) {
        if (!self->marker.is_drained && !trigger_must_finish_marking(&self->trigger, request))
            return false;
        snapshot_marker_finish(&self->marker, trace_options);
    } else {
        uint32_t slice = trigger_get_slice_size(&self->trigger, request);
        phase_enter(PHASE_MARK);
        sticky_marker_scan_log(marker, &self->counts.logged_slots);
        if (slice < UINT32_MAX && !sticky_marker_mark_slice(marker, slice))
            return false;
        sticky_marker_finish(marker, trace_options);
    }
    refcount_end_trace(&self->counts, &self->pages);
    return true;
}

/* The cells that were promoted during a concurrent trace may be dead, so they earn no headroom. */
static void report_trace(Rc *self) {
    uint32_t marked_bytes = self->marker.sticky.marked_bytes;
    uint32_t live =
        (uint32_t)size_min(marked_bytes + self->marker.promoted_bytes, self->counts.old_bytes);
    report_collection(self, COLLECTION_FULL,
                      (Survivors){.live = live,
                                  .discounted = live - (uint32_t)size_min(marked_bytes, live),
                                  .traced = marked_bytes});
}

static void submit_trace_task(Rc *self, CollectRequest request, uint64_t previous_pause,
                              uint32_t store_count) {
    self->released_root_count = self->counts.released.count;
    uint32_t budget = trigger_schedule_concurrent_slice(&self->trigger, request, previous_pause);
    snapshot_marker_submit_task(&self->marker, &self->pages, budget, store_count);
}

static uint32_t get_decrement_budget(const Rc *self, CollectRequest request) {
    return self->lazy && trigger_allows_slice(request) ? roots_scale_interval(self->decrement_slice)
                                                       : UINT32_MAX;
}

/* Predicts the old bytes after the decrements, assuming that `promoted` has the previous pause's
 * survival rate. */
static uint32_t predict_old_bytes(Rc *self, uint32_t old_bytes, uint32_t promoted) {
    uint64_t survived_bytes =
        size_min(old_bytes - size_min(self->last_old_bytes, old_bytes), self->last_promoted);
    uint32_t predicted =
        old_bytes + (uint32_t)(promoted * survived_bytes / size_max(self->last_promoted, 1));
    self->last_old_bytes = old_bytes;
    self->last_promoted = promoted;
    return predicted;
}

static void collect_by_counting(Rc *self, CollectRequest request) {
    RefCounts *counts = &self->counts;
    uint32_t old_bytes = counts->old_bytes, store_count = counts->logged_slots.count;
    if (!apply_increments(self))
        return collect_by_tracing(self);
    uint32_t promoted = counts->old_bytes - old_bytes;
    uint32_t predicted = predict_old_bytes(self, old_bytes, promoted);
    if (counts->stage == TRACE_IDLE && trigger_is_major_due(&self->trigger, request, predicted) &&
        !begin_trace(self))
        return collect_by_tracing(self);
    bool has_trace_ended = counts->stage != TRACE_IDLE && continue_trace(self, request);
    refcount_clear_log(counts);

    /* A trace's garbage is freed either entirely before a sweep or entirely after it. */
    uint32_t budget = get_decrement_budget(self, request);
    if (counts->stage == TRACE_SNAPSHOT)
        refcount_defer_frees(counts);
    else if (!has_trace_ended || budget == UINT32_MAX)
        refcount_apply_decrements(counts, &self->pages, budget);
    immix_space_sweep(&self->immix, &self->pages, COLLECTION_MINOR);
    if (has_trace_ended)
        return report_trace(self);

    uint64_t previous_pause = self->trigger.next_pause;
    report_collection(self, COLLECTION_MINOR,
                      (Survivors){.live = counts->old_bytes, .traced = promoted});
    if (counts->stage == TRACE_MARKING)
        trigger_schedule_slice(&self->trigger, previous_pause);
    else if (counts->stage == TRACE_SNAPSHOT)
        submit_trace_task(self, request, previous_pause, store_count);
}

/* Runs decrements, and returns whether a collection must follow: if one is due, a trace has ended,
 * or more than two nurseries of garbage await sweeping. */
static bool continue_decrements(Rc *self, CollectRequest request) {
    RefCounts *counts = &self->counts;
    bool is_due = !trigger_allows_slice(request) || trigger_is_pause_due(&self->trigger) ||
                  log_needs_pause(&counts->logged_slots);
    bool follows_trace = counts->stage == TRACE_FREEING;
    refcount_apply_decrements(counts, &self->pages,
                              is_due ? UINT32_MAX : roots_scale_interval(self->decrement_slice));
    uint64_t sweep_threshold = UINT64_C(2) * self->trigger.nursery_size;
    return !refcount_has_pending_work(counts) &&
           (is_due || follows_trace ||
            counts->old_bytes + sweep_threshold < heap.counters.live_bytes);
}

static HeapStatus collect_garbage(CollectRequest request) {
    Rc *self = heap.strategy_state;
    if (self->log == LOG_IGNORED) {
        refcount_clear_log(&self->counts);
        log_clear(&self->counts.released);
        if (request != COLLECT_DUE || trigger_is_pause_due(&self->trigger))
            collect_by_tracing(self);
    } else if (request == COLLECT_PRECISE) {
        collect_by_tracing(self);
    } else if (!refcount_has_pending_work(&self->counts) || continue_decrements(self, request)) {
        collect_by_counting(self, request);
    }
    if (refcount_has_pending_work(&self->counts))
        heap_request_stop();
    return HEAP_OK;
}

static void for_each_cell(CellVisitor visit, void *context) {
    const Rc *self = heap.strategy_state;
    immix_space_for_each_cell(&self->pages, visit, context);
}

static uint64_t get_max_footprint(uint64_t arena_size) {
    const Rc *self = heap.strategy_state;
    uint64_t trace_bytes =
        self->concurrent
            ? snapshot_marker_get_footprint(arena_size)
            : side_table_get_footprint(arena_size, self->log == LOG_COUNTED ? LIVE_BYTE_SHIFT : 0);
    return page_space_get_footprint(arena_size, BARRIER_FIELD) +
           immix_space_get_footprint(&self->immix, &self->pages, arena_size) +
           sticky_marker_get_footprint(arena_size) +
           refcount_get_footprint(arena_size, self->concurrent) + trace_bytes;
}

static Violation verify_invariants(void) {
    Rc *self = heap.strategy_state;
    const PageSpace *pages = &self->pages;
    Violation violation = immix_space_verify(&self->pages);
    if (!violation.problem && self->log == LOG_COUNTED)
        violation = refcount_verify(&self->counts, pages);
    if (!violation.problem && self->counts.stage == TRACE_MARKING)
        violation = sticky_marker_verify(&self->marker.sticky, pages, refcount_is_logged);
    return violation;
}

/* A pause also frees old cells, so the promoted bytes are not the increase of `old_bytes`. */
static const StrategyCounter counters[] = {
    {"promoted_bytes", "the bytes of young cells that minor collections counted", COUNTER_MINOR_SUM,
     strategy_counter_read_uint32, offsetof(Rc, last_promoted)},
    COUNTER_REMEMBERED(strategy_counter_read_uint32, offsetof(Rc, counts.logged_slots.count)),
    COUNTER_BARRIER_SLOW_PATHS,
    {},
};

const Strategy strategy_rc = {
    .name = "rc",
    .summary = "coalescing reference counts on Immix's lines, with a backup trace",
    .options = options,
    .counters = counters,
    .state_size = sizeof(Rc),
    .barrier = BARRIER_FIELD,
    .start = init_strategy,
    .refill = refill_bump,
    .collect = collect_garbage,
    .notify = write_barrier_slow,
    .each_cell = for_each_cell,
    .footprint = get_max_footprint,
    .verify = verify_invariants,
};
