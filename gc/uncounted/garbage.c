/* Allocates recurring garbage without ever aborting a step. */
#include "gc/garbage.h"

#include "gc/phase.h"
#include "gc/strategy.h"
#include <string.h>

enum { GARBAGE_CELL_SIZE = 64 };

static struct {
    double rate;
    uint64_t collection_count; /* at the last garbage_schedule() */
    int64_t dead_bytes;        /* the maximum of count_dead_bytes() so far */
    uint64_t pending_bytes, allocated_bytes;
} garbage;

static uint64_t count_collections(void) {
    return heap.counters.collections_minor + heap.counters.collections_full;
}

/* The bytes that collections have freed, less the recurring garbage. It starts from an arbitrary
 * origin, and can decrease if a collection retains some of that garbage. */
static int64_t count_dead_bytes(void) {
    return (int64_t)(heap_allocated_bytes() - heap_get_used_bytes() - garbage.allocated_bytes);
}

void garbage_start(double rate) {
    garbage = (typeof(garbage)){.rate = rate, .collection_count = count_collections()};
    garbage.dead_bytes = count_dead_bytes();
}

void garbage_request_stop(void) {
    if (garbage.rate > 0)
        heap_force_stop();
}

void garbage_schedule(void) {
    if (garbage.rate == 0 || garbage.collection_count == count_collections())
        return;
    garbage.collection_count = count_collections();
    int64_t dead_bytes = count_dead_bytes();
    if (dead_bytes > garbage.dead_bytes) {
        garbage.pending_bytes =
            (uint64_t)(garbage.rate * (double)(dead_bytes - garbage.dead_bytes));
        garbage.dead_bytes = dead_bytes;
    }
}

/* Returns false if the strategy has no memory for the cell, or has requested a collection. */
static bool allocate_cell(void) {
    uint64_t requested_stop = heap.safepoint_schedule.requested;
    Ref ref;
    while (!heap_try_bump(GARBAGE_CELL_SIZE, &ref)) {
        Bump *bump = &heap.bumps[heap.bump_of_class[get_size_class(GARBAGE_CELL_SIZE)]];
        phase_enter(PHASE_MUTATOR);
        HeapStatus status = heap.strategy->refill(bump, GARBAGE_CELL_SIZE);
        phase_enter(PHASE_UNMEASURED);
        if (status != HEAP_OK)
            return false;
    }
    Cell *cell = memset(cell_at(ref), 0, GARBAGE_CELL_SIZE);
    *cell = (Cell){.kind = CELL_BYTES, .size = GARBAGE_CELL_SIZE};
    garbage.allocated_bytes += GARBAGE_CELL_SIZE;
    return heap.safepoint_schedule.requested == requested_stop;
}

void garbage_allocate(void) {
    if (garbage.pending_bytes == 0)
        return;
    phase_enter(PHASE_UNMEASURED);
    while (garbage.pending_bytes >= GARBAGE_CELL_SIZE && allocate_cell())
        garbage.pending_bytes -= GARBAGE_CELL_SIZE;
    garbage.pending_bytes = 0;
}

uint64_t garbage_get_allocated_bytes(void) {
    return garbage.allocated_bytes;
}
