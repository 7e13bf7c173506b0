/* Allocation into the nursery, the trace loop's instances that empty it, and its sizing. */
#include "gc/parts/nursery.h"

#include "gc/arena.h"
#include "gc/fields.h"
#include "gc/parts/evacuation.h"
#include "gc/parts/tables.h"
#include "gc/phase.h"
#include "gc/roots.h"

enum {
    /* An out-of-memory handler needs a nursery block and its copy reserve, at any alignment. */
    HANDLER_BLOCK_COUNT = 3,
    /* A collection is due when under 1/N of the cap is free, which allocation until the next
     * safepoint may need. */
    FREE_MARGIN_DIVISOR = 64,
    /* A collection is major when under 1/N of the last major collection's free memory is left. */
    MIN_FREE_DIVISOR = 4,
    /* A cell of MEDIUM_CELL_MAX that does not fit wastes at most 1/N of a 32 KiB block's contents.
     */
    BLOCK_WASTE_DIVISOR = 3,
};

DEFINE_TRACE_LOOP(promoting_loop, COPY_MOST, .is_sticky = true);
DEFINE_TRACE_LOOP(aging_loop, COPY_MOST, .is_sticky = true, .ages = true);

static uint64_t get_required_bytes(const Nursery *nursery, const PageSpace *pages) {
    return (uint64_t)pages->used_bytes + nursery->size + nursery->mature_reserve;
}

static uint32_t get_free_bytes(const Nursery *nursery, const PageSpace *pages) {
    return pages->default_limit -
           (uint32_t)size_min(get_required_bytes(nursery, pages), pages->default_limit);
}

/* The trigger has scheduled the pause of a bounded nursery. */
static void size_nursery(Nursery *nursery, const PageSpace *pages, CollectionKind kind) {
    CollectionTrigger *trigger = &nursery->trigger;
    if (nursery->policy == NURSERY_FIXED)
        trigger->next_pause =
            heap.counters.granted_bytes + roots_scale_interval(trigger->nursery_size);
    if (kind == COLLECTION_FULL)
        nursery->min_free_bytes = (uint32_t)size_min(
            get_free_bytes(nursery, pages) / MIN_FREE_DIVISOR, UINT64_C(2) * trigger->nursery_size);
    nursery->is_memory_low = get_free_bytes(nursery, pages) < nursery->min_free_bytes;
    nursery->refill_count = 0;
}

HeapStatus nursery_init(Nursery *nursery, PageSpace *pages, uint32_t image_size) {
    if (nursery->policy == NURSERY_APPEL)
        nursery->trigger.nursery_size = UINT32_MAX;
    nursery->marker.sets_unlogged_bit = true;
    pages->extra_reserve += HANDLER_BLOCK_COUNT * pages->block_size;
    if (!remembered_set_init(&nursery->remembered, pages))
        return HEAP_HOST_REFUSED;
    HeapStatus status = page_space_init(pages, image_size);
    if (status != HEAP_OK)
        return status;
    trigger_init(&nursery->trigger, pages);
    size_nursery(nursery, pages, COLLECTION_FULL);
    return sticky_marker_init(&nursery->marker, pages, SIDE_MARKS) ? HEAP_OK : HEAP_HOST_REFUSED;
}

uint64_t nursery_get_footprint(const Nursery *nursery, uint64_t arena_size) {
    return page_space_get_footprint(arena_size, remembered_set_get_barrier(&nursery->remembered)) +
           remembered_set_get_footprint(&nursery->remembered, arena_size) +
           sticky_marker_get_footprint(arena_size);
}

uint64_t nursery_count_remembered(const void *nursery) {
    const Nursery *self = nursery;
    return remembered_set_count_entries(&self->remembered, self->marker.bitmap);
}

static HeapStatus add_nursery_block(Nursery *nursery, PageSpace *pages, Bump *bump) {
    Bump block;
    HeapStatus status = page_space_add_block(pages, REGION_BLOCK, &block);
    if (status != HEAP_OK)
        return status;
    page_space_set_from_space(pages, block.cursor);
    nursery->size += pages->block_size;
    page_space_retire(bump);
    page_space_grant(bump, block.cursor, block.limit);
    return HEAP_OK;
}

HeapStatus nursery_refill(Nursery *nursery, PageSpace *pages, Bump *bump, uint32_t size) {
    bool is_large = size > MEDIUM_CELL_MAX;
    uint32_t block_and_reserve = 2 * pages->block_size;
    if (get_required_bytes(nursery, pages) + (is_large ? size : block_and_reserve) >
        page_space_get_mutator_limit(pages))
        return HEAP_AT_CAP;
    HeapStatus status = is_large ? page_space_refill_large(pages, bump, size)
                                 : add_nursery_block(nursery, pages, bump);
    /* A request at the first refill would run a collection at every safepoint. */
    if (status == HEAP_OK && nursery->refill_count++ > 0 &&
        get_free_bytes(nursery, pages) < block_and_reserve + heap.arena.cap / FREE_MARGIN_DIVISOR)
        heap_request_stop();
    return trigger_record_refill(&nursery->trigger, pages, size, status);
}

CollectionKind nursery_select_collection(Nursery *nursery, const PageSpace *pages,
                                         CollectRequest request) {
    bool is_major =
        trigger_is_major_due(&nursery->trigger, request, nursery->marker.marked_bytes) ||
        (request != COLLECT_MINOR && nursery->is_memory_low) ||
        !remembered_set_prepare(&nursery->remembered, pages);
    return is_major ? COLLECTION_FULL : COLLECTION_MINOR;
}

/* `copy_bytes` bounds the size of the cells to copy. */
static void begin_trace(Nursery *nursery, PageSpace *pages, Trace *trace, const TraceLoop *loop,
                        uint64_t copy_bytes) {
    page_space_retire(&heap.bumps[0]);
    nursery->size = 0;
    /* If this fails, the trace grows the arena as far as it can. */
    arena_ensure_pages(
        size_min(pages->used_bytes + copy_bytes, page_space_get_copy_ceiling(pages)));
    page_space_begin_copying(pages, copy_bytes + copy_bytes / BLOCK_WASTE_DIVISOR +
                                        UINT64_C(3) * pages->block_size);
    sticky_marker_begin_trace(&nursery->marker, trace, loop);
}

static void finish_trace(Nursery *nursery, Trace *trace) {
    phase_enter(trace->loop->copy == COPY_MOST ? PHASE_COPY : PHASE_MARK);
    trace_scan_roots(trace);
    trace_finish(trace);
    nursery->traced_bytes = (uint32_t)trace->marked_bytes - nursery->marker.marked_bytes;
    nursery->survivor_bytes = trace->survivors.retired_bytes;
    /* The sweep clears the survivors' marks. */
    trace->marked_bytes -= nursery->survivor_bytes;
    sticky_marker_end_trace(&nursery->marker, trace);
}

static Bump acquire_survivor_block(void *context, PageSpace *pages, UNUSED uint32_t size) {
    Bump block;
    if (page_space_add_block(pages, REGION_SURVIVOR, &block) == HEAP_OK)
        ((Nursery *)context)->size += pages->block_size;
    return block;
}

ALWAYS_INLINE bool is_survivor(const PageSpace *pages, Ref cell) {
    return (*page_space_get_kind(pages, page_space_get_block(pages, cell.offset)) &
            ~REGION_DIRTY) == REGION_SURVIVOR;
}

typedef struct {
    RememberedSet *set;
    const PageSpace *pages;
} SurvivorFilter;

static void remember_slot_if_young(const Cell *cell, uint32_t offset, bool holds_value,
                                   void *context) {
    const SurvivorFilter *filter = context;
    if (is_survivor(filter->pages, cell_get_slot_target(cell, offset, holds_value)))
        remembered_set_add_slot(filter->set,
                                (SlotId){(ref_from_pointer(cell).offset + offset) | holds_value});
}

/* A large cell is remembered by slot. Otherwise one store in each cycle would keep all of it in the
 * set indefinitely. */
static void remember_cell(Ref ref, void *context) {
    const Cell *cell = cell_at(ref);
    if (cell_has_trait(cell, TRAIT_UNBARRIERED))
        return;
    if (cell->size > MAX_LOGGED_CELL_SIZE)
        cell_for_each_slot(cell, remember_slot_if_young, context);
    else
        remembered_set_add_cell(((SurvivorFilter *)context)->set, ref);
}

/* A duplicate of a slot finds its target already copied and marked, so it is dropped. */
static void trace_remembered_set(RememberedSet *set, Trace *trace) {
    phase_enter(PHASE_WALK);
    RememberedEntries remembered = remembered_set_take_entries(set);
    for (const Ref *entry = remembered.entries, *end = entry + remembered.count; entry < end;
         entry++) {
        if (!log_entry_is_slot(*entry)) {
            trace_push(trace, *entry);
            continue;
        }
        SlotId slot = log_entry_to_slot(*entry);
        Ref *edge = slot_get_edge(slot);
        if (!edge || live_test(trace->marks, edge->offset))
            continue;
        trace->loop->visit_edge(edge, trace);
        if (trace->promotion_bits && is_survivor(trace->pages, *edge))
            remembered_set_add_slot(set, slot);
    }
}

void nursery_trace_minor(Nursery *nursery, PageSpace *pages, ToSpace mature) {
    Trace trace;
    SurvivorFilter filter = {&nursery->remembered, pages};
    begin_trace(nursery, pages, &trace, nursery->promotion_age > 1 ? &aging_loop : &promoting_loop,
                nursery->size);
    trace_set_to_space(&trace, pages, mature);
    trace.tracer.is_minor = true;
    trace.survivors.to_space = (ToSpace){acquire_survivor_block, nursery};
    trace.promotion_bits = (uint8_t)((nursery->promotion_age - 1) * CELL_AGE_UNIT);
    trace.remember = remember_cell;
    trace.remember_context = &filter;
    trace_remembered_set(&nursery->remembered, &trace);
    finish_trace(nursery, &trace);
}

void nursery_trace_major(Nursery *nursery, PageSpace *pages, ToSpace mature,
                         uint32_t mature_copy_bytes, CopyPolicy policy) {
    Trace trace;
    remembered_set_clear(&nursery->remembered, pages);
    sticky_marker_clear(&nursery->marker, pages);
    begin_trace(nursery, pages, &trace,
                policy == COPY_MOST ? &promoting_loop : evacuation_get_loop(),
                (uint64_t)nursery->size + mature_copy_bytes);
    trace_set_to_space(&trace, pages, mature);
    finish_trace(nursery, &trace);
}

void nursery_end_collection(Nursery *nursery, PageSpace *pages, CollectionKind kind,
                            uint32_t mature_reserve) {
    if (nursery->survivor_bytes > 0)
        tables_rehash_with_marks(page_space_get_marks(pages));
    else
        tables_rehash(kind == COLLECTION_MINOR, UINT32_MAX);
    phase_enter(PHASE_CONTROL);
    nursery->mature_reserve = mature_reserve;
    uint64_t occupied_bytes = (uint64_t)page_space_get_occupied_bytes(pages) + nursery->size +
                              mature_reserve + UINT64_C(2) * pages->block_size;
    trigger_end_collection(
        &nursery->trigger, pages, kind,
        (Survivors){.live = nursery->marker.marked_bytes + nursery->survivor_bytes,
                    .traced = nursery->traced_bytes,
                    .occupied = (uint32_t)size_min(occupied_bytes, heap.arena.cap)});
    size_nursery(nursery, pages, kind);
}
