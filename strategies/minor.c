/* minor: compact with an old region, which a minor collection neither traces nor moves. There is no
 * write barrier: each minor collection walks the old cells for references to young ones.
 *
 * From djs (D2041), with its first collection full (D2045) and its walk by slot plans (D2055).
 * `promote` is the variant that D2042 rejected; the full collection that it adds is the next one.
 */
#include "gc/parts/old_region.h"

enum { WALK_BY_PLANS, WALK_GENERICALLY };

typedef struct {
    OldRegion old;
    uint32_t walk;
    uint32_t promote;
} Minor;

static const Option options[] = {
    OLD_REGION_OPTIONS,
    {"walk", "read old cells by per-kind slot plans, or with one loop over the layout table",
     OPTION_CHOICE, offsetof(Minor, walk),
     .choices = (const char *const[]){"plans", "generic", NULL}},
    {"promote", "a full collection makes its survivors old", OPTION_FLAG,
     .state_offset = offsetof(Minor, promote)},
    {},
};

static void promote_survivors(CollectionKind kind, const Slider *slider) {
    OldRegion *old = heap.strategy_state;
    if (kind == COLLECTION_FULL)
        old->end = slider->end;
    else if (slider->end - old->end > old->end)
        old->full_next = true;
}

static HeapStatus collect_garbage(CollectRequest request) {
    const Minor *minor = heap.strategy_state;
    OldScanner walk = minor->walk == WALK_BY_PLANS ? remembered_walk : remembered_walk_generically;
    return old_region_collect(
        request, (OldRegionPolicy){walk, .slid = minor->promote ? promote_survivors : NULL});
}

static const StrategyCounter counters[] = {
    COUNTER_REMEMBERED_SLOTS,
    {},
};

const Strategy strategy_minor = {
    .name = "minor",
    .summary = "compact, but minor collections only walk the sealed old region",
    .options = options,
    .counters = counters,
    .state_size = sizeof(Minor),
    .moves = true,
    .start = old_region_start,
    .refill = bump_space_refill,
    .collect = collect_garbage,
    .seal = old_region_seal,
    .each_cell = bump_space_each_cell,
    .footprint = old_region_footprint,
};
