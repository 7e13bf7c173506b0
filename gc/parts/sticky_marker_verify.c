/* The sticky marker's tricolour invariant, for the verifier. */
#include "gc/parts/sticky_marker.h"

/* In gc_bits: set on the mark stack's cells during the check. */
enum { CELL_GREY = 1 << 7 };

typedef struct {
    const StickyMarker *marker;
    bool (*is_logged)(const Cell *source, const Ref *slot);
    Violation violation;
    Ref source;
} InvariantCheck;

static void verify_edge(Ref *edge, void *context) {
    InvariantCheck *check = context;
    if (!sticky_marker_is_marked(check->marker, *edge) &&
        !(check->is_logged && check->is_logged(cell_at(check->source), edge)))
        check->violation =
            (Violation){"it has been scanned, but refers to an unmarked cell", check->source};
}

static bool is_in_range(OffsetRange range, Ref cell) {
    return cell.offset >= range.from && cell.offset < range.to;
}

static void verify_cell(Ref ref, void *context) {
    InvariantCheck *check = context;
    const WorkList *work = &check->marker->work;
    Cell *cell = cell_at(check->source = ref);
    bool is_grey = cell->gc_bits & CELL_GREY || ref.offset == work->long_cell.offset ||
                   is_in_range(work->overflow, ref) || is_in_range(work->rescan, ref);
    if (!is_grey && !cell_has_trait(cell, TRAIT_UNBARRIERED))
        cell_scan(cell, MIN_NON_NULL_OFFSET, verify_edge, check);
}

Violation sticky_marker_verify(StickyMarker *marker, const PageSpace *pages,
                               bool (*is_logged)(const Cell *source, const Ref *slot)) {
    const CellStack *stack = &marker->work.stack;
    const Ref *grey_cells = cell_stack_cells(stack);
    for (uint32_t i = 0; i < stack->count; i++)
        ((Cell *)cell_at(grey_cells[i]))->gc_bits |= CELL_GREY;
    InvariantCheck check = {.marker = marker, .is_logged = is_logged};
    live_for_each_cell(block_data(marker->bitmap), 0, pages->end, verify_cell, &check);
    for (uint32_t i = 0; i < stack->count; i++)
        ((Cell *)cell_at(grey_cells[i]))->gc_bits &= ~CELL_GREY;
    return check.violation;
}
