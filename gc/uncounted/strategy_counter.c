/* The counters' storage, which is no part of the heap's image. */
#include "gc/strategy_counter.h"

#include "gc/barrier.h"

uint64_t strategy_counter_totals[COUNTER_INDEX_LIMIT];

static typeof(stores.notify) slow_path;
static uint64_t slow_path_count;

static void count_slow_path(Ref source, SlotId slot, Ref target) {
    slow_path_count++;
    slow_path(source, slot, target);
}

void barrier_count_slow_paths(void) {
    if (stores.notify && stores.notify != count_slow_path) {
        slow_path = stores.notify;
        stores.notify = count_slow_path;
    }
}

uint64_t barrier_get_slow_path_count(UNUSED const void *state) {
    return slow_path_count;
}
