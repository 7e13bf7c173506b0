/* Verifies the reference counts: subtracts every reference from its target's count, checks that
 * nothing remains, and adds the references again. */
#include "gc/parts/counts.h"

typedef struct {
    const RefCounts *counts;
    const PageSpace *pages;
    int delta;
    Violation violation;
} Recount;

static bool is_garbage(const Recount *recount, Ref cell) {
    return recount->counts->stage == TRACE_FREEING &&
           !live_test(block_data(recount->counts->trace_marks), cell.offset);
}

static void adjust_count(Recount *recount, Ref target) {
    Cell *cell = cell_at(target);
    if (recount->violation.problem || is_garbage(recount, target))
        return;
    if (!live_test(page_space_get_marks(recount->pages), target.offset))
        recount->violation = (Violation){"it is not old, but has a counted reference", target};
    else if (cell->gc_bits == 0 && recount->delta < 0)
        recount->violation = (Violation){"its count is lower than a recount", target};
    else if (cell->gc_bits != recount->counts->max_count)
        cell->gc_bits += recount->delta;
}

static void adjust_edge_target(Ref *edge, void *recount) {
    if (!refcount_is_logged(NULL, edge))
        adjust_count(recount, *edge);
}

static void adjust_cell_targets(Ref cell, void *recount) {
    refcount_scan_cell(cell_at(cell), adjust_edge_target, recount);
}

static void for_each_old_cell(Recount *recount, CellVisitor visit) {
    live_for_each_cell(page_space_get_marks(recount->pages), 0, recount->pages->end, visit,
                       recount);
}

static void adjust_all_counts(Recount *recount, int delta) {
    recount->delta = delta;
    for_each_old_cell(recount, adjust_cell_targets);
    const RefCounts *counts = recount->counts;
    const CellStack *queues[] = {&counts->released, &counts->pending, &counts->deferred};
    for (size_t i = 0; i < COUNT_OF(queues); i++)
        for (uint32_t index = 0; index < queues[i]->count; index++)
            adjust_count(recount, cell_stack_cells(queues[i])[index]);
}

static void check_remainder(Ref cell, void *context) {
    Recount *recount = context;
    uint8_t count = ((const Cell *)cell_at(cell))->gc_bits;
    if (count != 0 && count != recount->counts->max_count && !is_garbage(recount, cell) &&
        !recount->violation.problem)
        recount->violation = (Violation){"its count is higher than a recount", cell};
}

Violation refcount_verify(const RefCounts *counts, const PageSpace *pages) {
    Recount recount = {.counts = counts, .pages = pages};
    adjust_all_counts(&recount, -1);
    if (!counts->has_lost_decrement)
        for_each_old_cell(&recount, check_remainder);
    adjust_all_counts(&recount, 1);
    return recount.violation;
}
