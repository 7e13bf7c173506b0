/* The threshold and capacity rules, and their options.
 *
 * From djs: the threshold of its chapter on the collector, with D2056's extra growth and D1870's
 * rounding; the capacity rule of D1870, with D2047's variants and D1990's slack. The square-root
 * rule is MemBalancer's (Kirisame, Shenoy and Panchekha, 2022), with bytes traced in place of
 * collection time and safepoints in place of running time. */
#include "gc/sizing.h"

#include "gc/strategy.h"

enum { MIN_CAPACITY = 4 * KIB, MIN_SLACK = 64 * KIB, LAZY_FREE_BYTES = 192 * KIB, RATE_ONE = 256 };

Sizing sizing;

#define SIZING(field) .state_offset = offsetof(Sizing, field)

const Option sizing_threshold_options[] = {
    {"sizing", "the rule for the next threshold", OPTION_CHOICE, SIZING(rule),
     .choices = (const char *const[]){"factor", "sqrt", NULL}},
    {"growth", "collect when the heap is this many times its live size", OPTION_RATIO,
     SIZING(growth), 2 * RATIO_ONE, RATIO_ONE, 100 * RATIO_ONE, .needs = "sizing=factor"},
    {"sqrt-scale", "headroom is this times sqrt(bytes traced x bytes allocated per safepoint)",
     OPTION_NUMBER, SIZING(sqrt_scale), 256, 1, 65536, .needs = "sizing=sqrt"},
    {"min-growth", "the minimum headroom", OPTION_SIZE, SIZING(min_growth), 256 * KIB, KIB, GIB},
    {"young-extra", "additional headroom, as a multiple of the young survivors' size", OPTION_RATIO,
     SIZING(young_extra), 0, 0, 100 * RATIO_ONE},
    {"young-extra-max", "the maximum headroom that young-extra adds", OPTION_SIZE,
     SIZING(young_extra_max), 2U * GIB, KIB, 2U * GIB, .needs = "young-extra"},
    {"round", "thresholds are rounded up to a multiple of this", OPTION_SIZE, SIZING(round),
     64 * KIB, 1, 16 * MIB, .power_of_two = true},
    {},
};

const Option sizing_refit_options[] = {
    {"capacity-stop", "the arena's growth stops at the threshold", OPTION_FLAG,
     SIZING(capacity_stop), true},
    {"capacity-after", "how the arena is resized after a collection", OPTION_CHOICE, SIZING(refit),
     .choices = (const char *const[]){"trim", "shrink", "reserve", "shrink-reserve", NULL}},
    {"slack", "when the arena has capacity beyond the threshold; lazy starts below it",
     OPTION_CHOICE, SIZING(slack),
     .choices = (const char *const[]){"start", "never", "always", "lazy", NULL}},
    {},
};

const Option sizing_growth_options[] = {
    {"capacity-growth", "the factor by which a full arena grows", OPTION_RATIO,
     SIZING(capacity_growth), 2 * RATIO_ONE, RATIO_ONE + RATIO_ONE / 100, 16 * RATIO_ONE},
    {},
};

static uint64_t compute_square_root(uint64_t number) {
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 31; bit; bit >>= 1)
        if ((root | bit) * (root | bit) <= number)
            root |= bit;
    return root;
}

static uint64_t update_moving_average(uint64_t *average, uint64_t sample) {
    return *average = *average ? (*average + sample) / 2 : sample;
}

static uint64_t compute_square_root_growth(uint32_t traced) {
    uint64_t allocated = heap_allocated_bytes() - sizing.allocated_at_last_update;
    uint64_t fuel = heap_get_consumed_fuel() - sizing.fuel_at_last_update;
    sizing.allocated_at_last_update += allocated;
    sizing.fuel_at_last_update += fuel;
    uint64_t rate = size_min(allocated * RATE_ONE / size_max(fuel, 1), UINT32_MAX);
    uint64_t product = update_moving_average(&sizing.smoothed_work, traced) *
                       update_moving_average(&sizing.smoothed_rate, rate);
    return sizing.sqrt_scale * compute_square_root(product / RATE_ONE);
}

static uint64_t compute_growth(Survivors survivors) {
    uint32_t base_bytes = survivors.live - survivors.discounted;
    uint64_t growth = sizing.rule == RULE_SQUARE_ROOT
                          ? compute_square_root_growth(survivors.traced)
                          : ratio_of(base_bytes, sizing.growth - RATIO_ONE);
    uint64_t old = size_min(survivors.old ? survivors.old : sizing.sealed_bytes, survivors.live);
    uint64_t extra = ratio_of(survivors.live - old, sizing.young_extra);
    return size_max(growth, sizing.min_growth) + size_min(extra, sizing.young_extra_max);
}

static uint64_t compute_threshold(Survivors survivors) {
    if (!heap.strategy->collect)
        return UINT32_MAX;
    uint64_t live = survivors.live;
    uint64_t headroom = heap.arena.limit - size_min(live, heap.arena.limit);
    /* The margin is for what is allocated between the threshold and the next safepoint. */
    if (sizing.fixed_budget)
        return live + headroom - headroom / 32;
    uint64_t max_threshold = live + headroom / 2;
    uint64_t threshold = live + compute_growth(survivors);
    uint64_t rounded = size_round_up(threshold, sizing.round);
    return rounded <= max_threshold ? rounded : size_min(threshold, max_threshold);
}

void sizing_update(Survivors survivors) {
    heap.threshold = (uint32_t)compute_threshold(survivors);
}

uint64_t sizing_get_grown_capacity(uint32_t capacity, uint32_t end, GrowthCause cause) {
    uint64_t grown =
        size_max(size_max(ratio_of(capacity, sizing.capacity_growth), end), MIN_CAPACITY);
    if (!sizing.capacity_stop)
        return grown;
    if (end <= heap.threshold)
        return size_min(grown, heap.threshold);
    return size_max((uint64_t)capacity + capacity / (cause == GROWTH_FOR_OVERSHOOT ? 4 : 16), end);
}

uint32_t sizing_get_retained_capacity(uint32_t capacity, uint32_t length) {
    if (sizing.sealing)
        return (uint32_t)size_min(capacity, size_max(sizing_get_initial_capacity(), length));
    if (sizing.refit == REFIT_SHRINK || sizing.refit == REFIT_SHRINK_RESERVE)
        return length;
    return capacity > UINT64_C(2) * heap.threshold ? (uint32_t)size_max(heap.threshold, length)
                                                   : capacity;
}

static uint64_t get_threshold_with_slack(void) {
    return heap.threshold + size_max(MIN_SLACK, heap.threshold / 16);
}

uint64_t sizing_get_capacity_after_collection(void) {
    if (sizing.sealing)
        return sizing_get_initial_capacity();
    if (sizing.slack == SLACK_ALWAYS)
        return get_threshold_with_slack();
    bool reserves = sizing.refit == REFIT_RESERVE || sizing.refit == REFIT_SHRINK_RESERVE;
    return reserves ? heap.threshold : 0;
}

uint64_t sizing_get_initial_capacity(void) {
    if (!heap.strategy->collect)
        return 0;
    /* A host may have to copy an arena to grow it, which would take twice the budget. */
    if (sizing.slack == SLACK_LAZY && !sizing.fixed_budget)
        return size_min(heap.threshold, heap.counters.live_bytes + LAZY_FREE_BYTES);
    return sizing.slack == SLACK_NEVER ? heap.threshold : get_threshold_with_slack();
}
