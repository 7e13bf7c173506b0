/* Retains every large leaf cell, reachable or not.
 * expect: leak */
#include "base.h"

static void mark_if_large_leaf(Ref ref, void *marker) {
    const Cell *cell = cell_at(ref);
    uint64_t *live = ((Marker *)marker)->live.words;
    if (cell_has_trait(cell, TRAIT_LEAF) && cell->size > MEDIUM_CELL_MAX)
        live_set(live, ref.offset, cell->size);
}

static void mark_roots(Marker *marker) {
    marker_mark_roots(marker);
    bump_space_each_cell(mark_if_large_leaf, marker);
}

static HeapStatus collect_garbage(UNUSED CollectRequest request) {
    return compact_with_hooks((FaultHooks){.mark = mark_roots});
}

const Strategy strategy_broken = {COMPACTING(collect_garbage)};
