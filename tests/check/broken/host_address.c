/* Keeps a host address in its state.
 * expect: not deterministic */
#include "base.h"

static HeapStatus collect_garbage(CollectRequest request) {
    *(uint8_t **)heap.strategy_state = heap.base;
    return compact_correctly(request);
}

const Strategy strategy_broken = {COMPACTING(collect_garbage), .state_size = sizeof(uint8_t *)};
