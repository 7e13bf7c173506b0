/* Never returns from its first collection.
 * expect: hang */
#include "base.h"

static HeapStatus collect_garbage(UNUSED CollectRequest request) {
    while (*(volatile uint32_t *)&heap.threshold)
        continue;
    return HEAP_OK;
}

const Strategy strategy_broken = {COMPACTING(collect_garbage)};
