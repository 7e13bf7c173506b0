/* Resumes allocation one cell too early, over the last survivor.
 * expect: lost cell */
#include "base.h"

static void record_last_cell(Ref cell, void *last) {
    *(Ref *)last = cell;
}

static HeapStatus collect_garbage(UNUSED CollectRequest request) {
    HeapStatus status = compact_correctly(request);
    Ref last;
    bump_space_each_cell(record_last_cell, &last);
    bump_grant(&heap.bumps[0], last.offset, last.offset);
    return status;
}

const Strategy strategy_broken = {COMPACTING(collect_garbage)};
