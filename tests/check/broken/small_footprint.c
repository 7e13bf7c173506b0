/* Omits its side tables from its footprint.
 * expect: footprint understated */
#include "base.h"

static uint64_t get_max_footprint(uint64_t arena_size) {
    return arena_size;
}

const Strategy strategy_broken = {BUMP_SPACE, .start = bump_space_start,
                                  .collect = compact_correctly, .footprint = get_max_footprint};
