/* Runs a pause. All but the strategy's own work is unmeasured, so that a run counts the same
 * whether or not it is verified or observed. */
#include "gc/pause.h"

#include "gc/arena.h"
#include "gc/concurrent.h"
#include "gc/phase.h"
#include "gc/verify.h"

static PauseObserver pause_observer;

static struct {
    bool verify;
    uint64_t count;
} pauses;

void pause_observe(PauseObserver observer) {
    pause_observer = observer;
}

void pause_set_verification(bool is_enabled) {
    pauses.verify = is_enabled;
    Phase outer = phase_enter(PHASE_UNMEASURED);
    if (is_enabled)
        verify_start();
    phase_enter(outer);
}

void pause_reset(void) {
    concurrent_join();
    pauses.count = 0;
    verify_reset();
}

static HeapUsage get_heap_usage(void) {
    return (HeapUsage){heap_allocated_bytes(), heap_get_used_bytes(), heap.threshold,
                       heap.arena.capacity, heap.counters};
}

static PauseKind get_pause_kind(const Pause *pause, HeapStatus status) {
    if (heap.counters.collections_full != pause->before.counters.collections_full)
        return PAUSE_FULL;
    if (heap.counters.collections_minor != pause->before.counters.collections_minor)
        return PAUSE_MINOR;
    return status == HEAP_OK ? PAUSE_INCREMENT : PAUSE_REFUSED;
}

static void begin_pause(Pause *pause, CollectRequest request, Phase outer) {
    *pause = (Pause){++pauses.count,         heap_get_consumed_fuel(), request,
                     outer == PHASE_STARTUP, get_heap_usage(),         .kind = PAUSE_IN_PROGRESS};
    if (pauses.verify)
        verify_before(pause);
    if (pause_observer.begin)
        pause_observer.begin(pause);
}

static void end_pause(Pause *pause, HeapStatus status) {
    pause->kind = get_pause_kind(pause, status);
    pause->after = get_heap_usage();
    if (pauses.verify)
        verify_after(pause);
    if (heap.checks.move_all)
        arena_replace(heap.base, heap.arena.capacity);
    barrier_refresh();
    if (pause_observer.end)
        pause_observer.end(pause);
}

HeapStatus pause_collect(CollectRequest request) {
    Pause pause;
    Phase outer = phase_enter(PHASE_UNMEASURED);
    concurrent_begin_pause(outer);
    begin_pause(&pause, request, outer);
    phase_enter_collector(outer);
    HeapStatus status = heap.strategy->collect(request);
    phase_leave_collector();
    end_pause(&pause, status);
    concurrent_end_pause(outer);
    phase_enter(outer);
    return status;
}
