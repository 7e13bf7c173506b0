/* Exports the reachable cells as an image, in the canonical order of gc/graph.h. */
#include <stdlib.h>
#include <string.h>

#include "gc/fields.h"
#include "gc/graph.h"
#include "gc/heap_lifecycle.h"
#include "gc/phase.h"
#include "gc/table.h"

#define NO_OFFSET UINT32_MAX

typedef struct {
    Graph graph;
    uint32_t *offsets; /* in the image, by cell number */
    uint8_t *bytes;
} Export;

static uint32_t get_cell_size(const Export *export, uint32_t number) {
    return ((const Cell *)cell_at(export->graph.cells[number]))->size;
}

static void assign_offsets(Export *export, const Ref *last, size_t last_count) {
    const Graph *graph = &export->graph;
    memset(export->offsets, 0xFF, graph->count * sizeof(uint32_t));
    uint32_t end = (uint32_t)graph->bytes;
    for (size_t i = last_count; i-- > 0;) {
        int32_t number = graph_get_number(graph, last[i]);
        if (number > 0 && export->offsets[number] == NO_OFFSET)
            export->offsets[number] = end -= get_cell_size(export, (uint32_t)number);
    }
    for (uint32_t number = 0, offset = 0; number < graph->count; number++) {
        if (export->offsets[number] == NO_OFFSET) {
            export->offsets[number] = offset;
            offset += get_cell_size(export, number);
        }
    }
}

static void relocate_slot(const Cell *cell, uint32_t offset, bool holds_value, void *context) {
    const Export *export = context;
    Ref target = cell_get_slot_target(cell, offset, holds_value);
    if (!ref_is_null(target))
        ((Ref *)((uint8_t *)cell + offset))->offset =
            export->offsets[graph_get_target_number(&export->graph, heap.base, target)];
}

static void relocate_weak_entries(Export *export, Table *table) {
    for (TableEntry *entry = table->entries; entry < table->entries + table->used; entry++) {
        uint32_t offset = (uint32_t)((uint8_t *)entry - (uint8_t *)table);
        if (graph_has_key(&export->graph, entry)) {
            relocate_slot(&table->header, offset + offsetof(TableEntry, key), true, export);
            relocate_slot(&table->header, offset + offsetof(TableEntry, value), true, export);
        } else if (!value_is_hole(entry->key.value)) {
            table_clear_entry(table, entry);
        }
    }
}

static void export_table(Export *export, Table *table) {
    table_unlink_from(table, 0);
    if (cell_has_trait(&table->header, TRAIT_EPHEMERONS))
        relocate_weak_entries(export, table);
    table_link_from(table, 0);
    table->old_entry_count = 0;
    *table_get_list_state(table) = TABLE_STATE_MODIFIED;
    Roots *roots = (Roots *)export->bytes;
    table->next_table = roots->tables;
    roots->tables.offset = (uint32_t)((uint8_t *)table - export->bytes);
}

static void export_cell(Export *export, uint32_t number) {
    Cell *cell = (Cell *)(export->bytes + export->offsets[number]);
    memcpy(cell, cell_at(export->graph.cells[number]), get_cell_size(export, number));
    cell->gc_bits = 0;
    cell_for_each_slot(cell, relocate_slot, export);
    if (cell->kind == CELL_ROOTS)
        ((Roots *)cell)->tables = REF_NULL;
    if (cell->kind == CELL_STACK) {
        size_t top = cell_get_tail_end(cell, cell_get_layout(CELL_STACK));
        memset((uint8_t *)cell + top, 0, cell->size - top);
    }
    if (cell_has_trait(cell, TRAIT_OFFSET_KEYS) && cell->flags & TABLE_LISTED)
        export_table(export, (Table *)cell);
}

Image heap_export_image(const Ref *last, size_t last_count) {
    Phase outer = phase_enter(PHASE_UNMEASURED);
    Export export = {};
    bool is_valid = graph_trace(&export.graph, NULL, 0);
    assert(is_valid);
    export.offsets = host_realloc_unmeasured(NULL, export.graph.count * sizeof(uint32_t));
    export.bytes = host_realloc_unmeasured(NULL, export.graph.bytes);
    assign_offsets(&export, last, last_count);
    for (uint32_t number = 0; number < export.graph.count; number++)
        export_cell(&export, number);
    Image image = {export.bytes, (uint32_t)export.graph.bytes};
    free(export.offsets);
    graph_free(&export.graph);
    phase_enter(outer);
    return image;
}
