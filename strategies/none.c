/* none: allocates and never collects. It is the baseline for measuring a collector's cost. */
#include "gc/parts/bump_space.h"

static uint64_t get_max_footprint(uint64_t arena_size) {
    return arena_size;
}

const Strategy strategy_none = {
    .name = "none",
    .summary = "never collects",
    .start = bump_space_start,
    .refill = bump_space_refill,
    .each_cell = bump_space_each_cell,
    .footprint = get_max_footprint,
};
