/* Allocation's slow path, and the countdown to the next stop. */
#include "gc/heap.h"

#include "gc/arena.h"
#include "gc/bytes.h"
#include "gc/pause.h"
#include "gc/periodic_stop.h"
#include "gc/retry.h"

#define NEVER UINT64_MAX

Heap heap;

ALWAYS_INLINE Bump *get_bump_for_size(size_t size) {
    return &heap.bumps[heap.bump_of_class[get_size_class(size)]];
}

/* Returns only where gc/retry.h has raised the cap. */
static COLD Ref handle_failed_refill(size_t size, HeapStatus status) {
    if (status == HEAP_AT_CAP && retry_begin(size))
        return heap_refill_bump(size);
    heap.abort_step(status);
}

Ref heap_refill_bump(size_t size) {
    HeapStatus status = size > heap.arena.limit
                            ? HEAP_AT_CAP
                            : heap.strategy->refill(get_bump_for_size(size), (uint32_t)size);
    if (UNLIKELY(status != HEAP_OK))
        return handle_failed_refill(size, status);
    Bump *bump = get_bump_for_size(size);
    Ref cell = {bump->cursor};
    assert(size <= bump->limit - bump->cursor);
    bump->cursor += (uint32_t)size;
    return cell;
}

/* Not inline: an indirect call in the interpreter costs its allocating handlers an instruction. */
Ref heap_refill(size_t size) {
    return heap.refill(size);
}

void *cell_new(CellKind kind, size_t size) {
    if (UNLIKELY(size > UINT32_MAX))
        return cell_at(handle_failed_refill(size, HEAP_AT_CAP));
    size = size_max(size_round_up(size, CELL_ALIGNMENT), CELL_MIN_SIZE);
    Cell *cell = cell_new_raw(kind, size);
    bytes_fill_words(cell + 1, 0, size / sizeof(uint64_t) - 1);
    return cell;
}

uint64_t heap_allocated_bytes(void) {
    uint64_t allocated = heap.counters.granted_bytes;
    for (size_t i = 0; i < SIZE_CLASS_COUNT; i++)
        allocated -= heap.bumps[i].limit - heap.bumps[i].cursor;
    return allocated;
}

uint64_t heap_get_used_bytes(void) {
    return heap.counters.live_bytes + heap_allocated_bytes() -
           heap.counters.allocated_at_last_collection;
}

uint64_t heap_get_consumed_fuel(void) {
    return heap.safepoint_schedule.countdown_zero - (uint64_t)(int64_t)heap.countdown;
}

/* Sets the countdown to expire at the earliest scheduled stop, or at the next safepoint if that
 * stop is overdue. */
static void reset_countdown(void) {
    SafepointSchedule *schedule = &heap.safepoint_schedule;
    uint64_t consumed = heap_get_consumed_fuel();
    uint64_t stop = size_min(size_min(schedule->slice_end, schedule->forced),
                             size_min(schedule->requested, schedule->next_stress));
    stop = size_min(stop, size_round_up(consumed + 1, PERIODIC_STOP_FUEL));
    uint64_t before_stop = size_max(stop, consumed + 1) - consumed - 1;
    heap.countdown = (int32_t)before_stop;
    schedule->countdown_zero = consumed + before_stop;
}

static uint64_t get_fuel_deadline(uint64_t fuel) {
    uint64_t consumed = heap_get_consumed_fuel();
    return fuel > NEVER - consumed ? NEVER : consumed + fuel;
}

void heap_set_fuel(uint64_t fuel) {
    heap.safepoint_schedule.slice_end = get_fuel_deadline(fuel);
    reset_countdown();
}

void heap_start_countdown(uint64_t stress) {
    heap.safepoint_schedule = (SafepointSchedule){.forced = NEVER,
                                                  .requested = NEVER,
                                                  .next_stress = stress ? stress : NEVER,
                                                  .stress_interval = stress};
    heap_set_fuel(NEVER);
}

void heap_request_collection_after(uint64_t fuel) {
    heap.safepoint_schedule.requested =
        size_min(heap.safepoint_schedule.requested, get_fuel_deadline(fuel));
    reset_countdown();
}

void heap_request_stop(void) {
    heap_request_collection_after(1);
}

void heap_force_stop(void) {
    heap.safepoint_schedule.forced = get_fuel_deadline(1);
    reset_countdown();
}

bool heap_is_collection_due(void) {
    return heap_get_consumed_fuel() >=
           size_min(heap.safepoint_schedule.requested, heap.safepoint_schedule.next_stress);
}

HeapStatus heap_collect(CollectRequest request) {
    if (!heap.strategy->collect)
        return HEAP_OK;
    uint64_t requested = heap.safepoint_schedule.requested;
    heap.safepoint_schedule.requested = NEVER;
    HeapStatus status = pause_collect(request);
    if (status == HEAP_OK)
        reset_countdown();
    else
        heap.safepoint_schedule.requested = requested;
    return status;
}

HeapStatus heap_handle_safepoint(bool *slice_ended) {
    SafepointSchedule *schedule = &heap.safepoint_schedule;
    uint64_t consumed = heap_get_consumed_fuel();
    bool is_due = consumed >= schedule->requested,
         is_stress_due = consumed >= schedule->next_stress;
    *slice_ended = false;
    schedule->forced = NEVER;
    if (is_due || is_stress_due) {
        HeapStatus status = heap_collect(is_due ? COLLECT_DUE : COLLECT_STRESS);
        if (status != HEAP_OK)
            return status;
    }
    if (is_stress_due)
        schedule->next_stress = get_fuel_deadline(schedule->stress_interval);
    *slice_ended = consumed >= schedule->slice_end;
    reset_countdown();
    return HEAP_OK;
}

HeapStatus heap_seal(void) {
    sizing.sealing = true;
    HeapStatus status = heap_collect(COLLECT_PRECISE);
    sizing.sealing = false;
    if (status == HEAP_OK && heap.strategy->seal)
        status = heap.strategy->seal();
    if (status == HEAP_OK)
        sizing.sealed_bytes = (uint32_t)heap.counters.live_bytes;
    barrier_refresh();
    return status;
}

void heap_report_collection(CollectionKind kind, Survivors survivors) {
    heap.counters.collections_minor += kind == COLLECTION_MINOR;
    heap.counters.collections_full += kind == COLLECTION_FULL;
    heap.counters.live_bytes = survivors.live;
    arena_update_reserve((uint32_t)size_max(survivors.live, survivors.occupied));
    if (!survivors.keeps_threshold)
        sizing_update(survivors);
    heap.counters.allocated_at_last_collection = heap_allocated_bytes();
}
