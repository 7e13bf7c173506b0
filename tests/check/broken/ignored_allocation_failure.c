/* Uses a block without checking for allocation failure.
 * expect: crash */
#include "base.h"

static HeapStatus collect_garbage(CollectRequest request) {
    Block block = {};
    UNUSED bool granted = block_resize(&block, BLOCK_SCRATCH, sizeof(uint64_t));
    *(volatile uint64_t *)block_data(block) = 0;
    block_free(&block);
    return compact_correctly(request);
}

const Strategy strategy_broken = {COMPACTING(collect_garbage)};
