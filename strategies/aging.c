/* aging: minor, with cells promoted once they have survived two minor collections. Age goes by
 * region, as sliding keeps cells in order: old, then aged, then fresh.
 *
 * From djs (D2046), which rejected it. A full collection changes no age, and still comes at least
 * every `full-every` collections. `discount-promoted` is an addition. */
#include "gc/parts/old_region.h"

typedef struct {
    OldRegion old;
    uint32_t divisor;
    uint32_t discount_promoted;
    uint32_t aged_end;
    uint32_t old_end_at_full;
} Aging;

static const Option options[] = {
    OLD_REGION_OPTIONS,
    {"divisor", "a full collection follows once promotion has grown the old region by 1/N",
     OPTION_NUMBER, offsetof(Aging, divisor), .initial = 2, .min = 1, .max = 1024},
    {"discount-promoted", "bytes promoted since the last full collection add no headroom",
     OPTION_FLAG, .state_offset = offsetof(Aging, discount_promoted)},
    {},
};

static void advance_ages(CollectionKind kind, const Slider *slider) {
    Aging *aging = heap.strategy_state;
    OldRegion *old = &aging->old;
    aging->aged_end = slider_forward_boundary(slider, aging->aged_end);
    if (kind == COLLECTION_FULL) {
        aging->old_end_at_full = old->end;
    } else {
        old->end = aging->aged_end;
        aging->aged_end = slider->end;
    }
    uint32_t promoted = old->end - aging->old_end_at_full;
    old->full_next |= promoted > aging->old_end_at_full / aging->divisor;
    old->discounted_bytes = aging->discount_promoted ? promoted : 0;
}

static HeapStatus collect_garbage(CollectRequest request) {
    return old_region_collect(request, (OldRegionPolicy){remembered_walk, .slid = advance_ages});
}

static void promote_all_cells(uint32_t length) {
    Aging *aging = heap.strategy_state;
    aging->aged_end = aging->old_end_at_full = length;
}

static HeapStatus init_strategy(uint32_t image_size) {
    promote_all_cells(image_size);
    return old_region_start(image_size);
}

static HeapStatus seal_heap(void) {
    promote_all_cells(bump_space_length());
    return old_region_seal();
}

static const StrategyCounter counters[] = {
    COUNTER_PROMOTED_BYTES(Aging, old.end),
    COUNTER_REMEMBERED_SLOTS,
    {},
};

const Strategy strategy_aging = {
    .name = "aging",
    .summary = "minor, promoting the cells that survive two collections",
    .options = options,
    .counters = counters,
    .state_size = sizeof(Aging),
    .moves = true,
    .start = init_strategy,
    .refill = bump_space_refill,
    .collect = collect_garbage,
    .seal = seal_heap,
    .each_cell = bump_space_each_cell,
    .footprint = old_region_footprint,
};
