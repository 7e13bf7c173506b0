/* Checks that a precise collection has kept nothing unreachable. */
#include "gc/uncounted/verify/verifier.h"

#include "gc/scan.h"

static void check_weak_keys(const Table *table) {
    for (const TableEntry *entry = table->entries; entry < table->entries + table->used; entry++)
        if (value_is_ref(entry->key.value) && !graph_has_key(&verifier.graph, entry))
            fault_report(
                FAULT_EPHEMERON_KEPT, "%s is %s, which is not reachable otherwise",
                fault_describe_slot(heap.base, ref_from_pointer(table),
                                    ref_from_pointer(entry).offset - ref_from_pointer(table).offset)
                    .text,
                fault_describe_cell(heap.base, value_ref(entry->key.value)).text);
}

/* Returns the first allocated cell at or after `offset`, or `allocated_end`. */
static Ref find_allocated_cell(uint32_t offset) {
    while (offset < verifier.allocated_end && !is_allocated((Ref){offset}))
        offset += CELL_ALIGNMENT;
    return (Ref){offset};
}

static Ref find_next_allocated_cell(Ref ref) {
    return find_allocated_cell(ref.offset +
                               (uint32_t)size_max(((Cell *)cell_at(ref))->size, CELL_ALIGNMENT));
}

/* Cells that the strategy never frees count as roots. A flattened rope need not be bypassed. */
void verifier_check_precision(void) {
    uint32_t immortal_end = heap.strategy->immortal_end ? heap.strategy->immortal_end() : 0;
    immortal_end = (uint32_t)size_min(immortal_end, verifier.allocated_end);
    Ref *immortal = verifier_resize(&verifier.scratch, immortal_end / CELL_ALIGNMENT * sizeof(Ref));
    size_t count = 0;
    for (Ref ref = find_allocated_cell(0); ref.offset < immortal_end;
         ref = find_next_allocated_cell(ref))
        immortal[count++] = ref;
    verifier_trace(immortal, count, FAULT_LOST_CELL);
    const Graph *graph = &verifier.graph;
    for (uint32_t number = 0; number < graph->count; number++)
        if (cell_has_trait(cell_at(graph->cells[number]), TRAIT_EPHEMERONS))
            check_weak_keys(cell_at(graph->cells[number]));
    for (Ref ref = find_allocated_cell(immortal_end); ref.offset < verifier.allocated_end;
         ref = find_next_allocated_cell(ref)) {
        const Cell *cell = cell_at(ref);
        Ref resolved = cell_is_flattened_rope(cell) ? rope_get_flat(cell) : ref;
        if (!is_allocated(resolved) || graph_get_number(graph, resolved) == GRAPH_UNREACHED)
            fault_report(FAULT_LEAK, "%s is still allocated, but is not reachable",
                         fault_describe_cell(heap.base, ref).text);
    }
}
