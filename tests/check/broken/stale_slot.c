/* Does not update the last box.
 * expect: stale slot */
#include "base.h"

static void update_references(Slider *slider) {
    Ref last = REF_NULL;
    for (Ref ref = {}; ref.offset < slider->end; ref.offset += ((Cell *)cell_at(ref))->size)
        last = ((Cell *)cell_at(ref))->kind == CELL_BOX ? ref : last;
    Box *box = cell_at(last), before = *box;
    slider_update(slider);
    if (!ref_is_null(last))
        *box = before;
}

static HeapStatus collect_garbage(UNUSED CollectRequest request) {
    return compact_with_hooks((FaultHooks){.update = update_references});
}

const Strategy strategy_broken = {COMPACTING(collect_garbage)};
