/* The walk over a range of cells. */
#include "gc/parts/free_cells.h"

void cells_walk(uint32_t from, uint32_t to, uint32_t stride, const Bump *bumps, size_t bump_count,
                CellVisitor visit, void *context) {
    while (from + stride <= to) {
        const Bump *bump = bumps, *end = bumps + bump_count;
        while (bump < end && (bump->cursor != from || bump->limit == from))
            bump++;
        if (bump < end) {
            from = bump->limit;
            continue;
        }
        const Cell *cell = cell_at((Ref){from});
        /* A corrupt header ends the walk, so that the verifier can report it. */
        if (cell->size < sizeof *cell || cell->size > to - from)
            return;
        if (cell->kind != CELL_FREE)
            visit((Ref){from}, context);
        from += (uint32_t)size_max(cell->size, stride);
    }
}
