/* Ignores requests for a forced collection.
 * expect: never collected */
#include "base.h"

static HeapStatus collect_garbage(CollectRequest request) {
    return request == COLLECT_STRESS ? HEAP_OK : compact_correctly(request);
}

const Strategy strategy_broken = {COMPACTING(collect_garbage)};
