/* Corrupts the last word of large strings.
 * expect: damaged cell */
#include "base.h"

static void corrupt_if_large_string(Ref ref, UNUSED void *context) {
    Cell *cell = cell_at(ref);
    if (cell->kind == CELL_STRING && cell->size > MEDIUM_CELL_MAX)
        ((uint64_t *)((uint8_t *)cell + cell->size))[-1] = 0;
}

static HeapStatus collect_garbage(CollectRequest request) {
    HeapStatus status = compact_correctly(request);
    bump_space_each_cell(corrupt_if_large_string, NULL);
    return status;
}

const Strategy strategy_broken = {COMPACTING(collect_garbage)};
