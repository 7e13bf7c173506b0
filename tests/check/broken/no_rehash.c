/* Does not rehash tables.
 * expect: missing rehash */
#include "base.h"

static void skip_rehash(void) {}

static HeapStatus collect_garbage(UNUSED CollectRequest request) {
    return compact_with_hooks((FaultHooks){.rehash = skip_rehash});
}

const Strategy strategy_broken = {COMPACTING(collect_garbage)};
