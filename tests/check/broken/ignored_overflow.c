/* Drops the cells that overflow the mark stack.
 * expect: FAIL  tiny-stack */
#include "base.h"

static void finish_marking(Marker *marker) {
    marker->work.overflow = EMPTY_OFFSET_RANGE;
    marker_finish(marker);
}

static HeapStatus collect_garbage(UNUSED CollectRequest request) {
    return compact_with_hooks((FaultHooks){.finish = finish_marking});
}

const Strategy strategy_broken = {COMPACTING(collect_garbage)};
