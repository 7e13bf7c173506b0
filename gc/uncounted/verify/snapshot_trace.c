/* Checks the guarantee of snapshot-at-the-beginning marking: every cell that was reachable when the
 * trace began is marked when it ends. */
#include "gc/uncounted/verify/verifier.h"

#include "gc/scan.h"

void verify_begin_snapshot_trace(void) {
    verifier.snapshot_cells.size = 0;
    if (!verifier.pause)
        return;
    verifier_copy(&verifier.snapshot_cells, verifier.graph.cells,
                  verifier.graph.count * sizeof(Ref));
    verifier_copy(&verifier.snapshot_arena, verifier.before.bytes, verifier.before.size);
}

typedef struct {
    Ref source;
    bool (*is_marked)(Ref cell, const void *context);
    const void *context;
} SnapshotScan;

/* The graph bypasses a flattened rope, so a trace need only mark its flat string. */
static void check_slot(const Cell *cell, uint32_t slot, bool holds_value, void *context) {
    const SnapshotScan *scan = context;
    const uint8_t *arena = verifier.snapshot_arena.bytes;
    Ref target = cell_get_slot_target(cell, slot, holds_value);
    if (cell_is_flattened_rope((const Cell *)(arena + target.offset)))
        target = rope_get_flat((const Cell *)(arena + target.offset));
    if (!ref_is_null(target) && !scan->is_marked(target, scan->context))
        fault_report(
            FAULT_MISSED_SNAPSHOT_BARRIER,
            "%s referred to %s when the trace began, but the trace has not marked that cell",
            fault_describe_slot(arena, scan->source, slot).text,
            fault_describe_cell(arena, target).text);
}

/* The cells are in breadth-first order, so the first fault names the slot whose overwritten value
 * was lost. The values of weak entries are left to the comparison of the heaps. */
void verify_end_snapshot_trace(bool (*is_marked)(Ref cell, const void *context),
                               const void *context) {
    const Ref *cells = (const Ref *)verifier.snapshot_cells.bytes;
    size_t count = verifier.pause ? verifier.snapshot_cells.size / sizeof(Ref) : 0;
    for (size_t i = 0; i < count; i++)
        cell_for_each_slot((const Cell *)(verifier.snapshot_arena.bytes + cells[i].offset),
                           check_slot, &(SnapshotScan){cells[i], is_marked, context});
}
