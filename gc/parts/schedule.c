/* The triggers of minor and major collections, and the pacing of slices. */
#include "gc/parts/schedule.h"

#include "gc/arena.h"
#include "gc/phase.h"
#include "gc/roots.h"

/* A stress run is short and its heap small, but it must have many marking cycles of many slices. */
enum { STRESS_MAJOR_EVERY = 8, STRESS_SLICE_SIZE = 16 * KIB };

/* While the reserve is enabled, a collection is due after 1/N of it has been allocated. */
enum { RESERVE_DIVISOR = 16 };

static void schedule_major(CollectionTrigger *trigger, const PageSpace *pages) {
    /* Alignment may waste a block at each end, and the refill that requests the pause takes one. */
    uint32_t usable_bytes =
        pages->default_limit - size_min(3 * pages->block_size, pages->default_limit);
    uint32_t live = (uint32_t)size_min(heap.counters.live_bytes, heap.threshold);
    uint64_t advance = heap.threshold - size_min(usable_bytes, heap.threshold);
    if (trigger->pace || trigger->nursery_size)
        advance = size_max(advance, trigger->shortfall);
    if (trigger->pace)
        advance += heap.threshold / (trigger->pace + 1);
    trigger->major_threshold =
        heap.threshold - (uint32_t)size_min(advance, (heap.threshold - live) / 2);
    trigger->headroom = trigger->major_threshold - live;
}

static void schedule_pause(CollectionTrigger *trigger) {
    uint32_t interval =
        trigger->major_threshold - size_min(heap.counters.live_bytes, trigger->major_threshold);
    if (trigger->nursery_size)
        interval = (uint32_t)size_min(roots_scale_interval(trigger->nursery_size),
                                      size_max(interval, trigger->headroom / 4));
    trigger->next_pause = heap.counters.granted_bytes + interval;
}

void trigger_init(CollectionTrigger *trigger, const PageSpace *pages) {
    schedule_major(trigger, pages);
    schedule_pause(trigger);
}

/* Reaching the cap forces a precise collection, the most expensive kind, so later ones start
 * earlier. */
static COLD void record_shortfall(CollectionTrigger *trigger, uint32_t size) {
    uint64_t used_bytes = heap_get_used_bytes() + size;
    if (used_bytes < heap.threshold)
        trigger->shortfall = (uint32_t)(heap.threshold - used_bytes + used_bytes / 16);
}

/* Cells in the reserve may never move out of it. So after a program has recovered and used a little
 * of it, a collection runs that can disable it. */
HeapStatus trigger_record_refill(CollectionTrigger *trigger, const PageSpace *pages, uint32_t size,
                                 HeapStatus status) {
    if (UNLIKELY(status != HEAP_OK)) {
        if (status == HEAP_AT_CAP)
            record_shortfall(trigger, size);
        return status;
    }
    const Bump *bump = &heap.bumps[heap.bump_of_class[get_size_class(size)]];
    uint64_t allocated_bytes = heap.counters.granted_bytes - (bump->limit - bump->cursor) + size;
    if (UNLIKELY(bump->limit > pages->default_limit))
        trigger->next_pause =
            size_min(trigger->next_pause,
                     allocated_bytes + (heap.arena.cap - pages->default_limit) / RESERVE_DIVISOR);
    if (UNLIKELY(allocated_bytes >= trigger->next_pause))
        heap_request_stop();
    return HEAP_OK;
}

bool trigger_is_major_due(const CollectionTrigger *trigger, CollectRequest request,
                          uint32_t old_bytes) {
    if (request == COLLECT_PRECISE || !trigger->nursery_size || heap_is_reserve_enabled())
        return true;
    uint32_t count = trigger->minor_count + 1;
    uint64_t min_free_bytes =
        size_min(roots_scale_interval(trigger->nursery_size), trigger->headroom / 2);
    return request != COLLECT_MINOR &&
           ((trigger->major_every && count >= trigger->major_every) ||
            (request == COLLECT_STRESS && count >= STRESS_MAJOR_EVERY) ||
            (trigger->major_by_growth && old_bytes + min_free_bytes > trigger->major_threshold));
}

void trigger_end_collection(CollectionTrigger *trigger, PageSpace *pages, CollectionKind kind,
                            Survivors survivors) {
    phase_enter(PHASE_CONTROL);
    bool is_major = kind == COLLECTION_FULL;
    survivors.occupied =
        (uint32_t)size_max(survivors.occupied, page_space_get_occupied_bytes(pages));
    survivors.keeps_threshold = !is_major && trigger->major_by_growth;
    heap_report_collection(kind, survivors);
    arena_resize_after_collection(pages->end);
    trigger->minor_count = is_major ? 0 : trigger->minor_count + 1;
    if (!survivors.keeps_threshold)
        schedule_major(trigger, pages);
    if (is_major)
        trigger->shortfall -= trigger->shortfall / 16;
    schedule_pause(trigger);
}

void trigger_begin_slices(CollectionTrigger *trigger) {
    trigger->next_pause = heap.counters.granted_bytes;
    trigger->marking_deadline = heap.counters.granted_bytes + heap.threshold / 2;
}

uint32_t trigger_get_slice_size(const CollectionTrigger *trigger, CollectRequest request) {
    if (trigger_must_finish_marking(trigger, request))
        return UINT32_MAX;
    return request == COLLECT_STRESS ? (uint32_t)size_min(trigger->slice_size, STRESS_SLICE_SIZE)
                                     : roots_scale_interval(trigger->slice_size);
}

/* Marking that is behind schedule runs a slice at every safepoint until it has caught up. */
static void schedule_slice(CollectionTrigger *trigger, uint64_t previous_pause, uint64_t interval) {
    trigger->next_pause =
        size_min(previous_pause, heap.counters.granted_bytes) + size_max(interval, 1);
    if (trigger_is_pause_due(trigger))
        heap_request_stop();
}

void trigger_schedule_slice(CollectionTrigger *trigger, uint64_t previous_pause) {
    schedule_slice(trigger, previous_pause,
                   roots_scale_interval(trigger->slice_size) / trigger->pace);
}

uint32_t trigger_schedule_concurrent_slice(CollectionTrigger *trigger, CollectRequest request,
                                           uint64_t previous_pause) {
    uint64_t interval = size_max(trigger->next_pause - heap.counters.granted_bytes, KIB);
    schedule_slice(trigger, previous_pause, interval);
    return (uint32_t)size_min(interval * trigger->pace,
                              request == COLLECT_STRESS ? STRESS_SLICE_SIZE : GIB);
}
