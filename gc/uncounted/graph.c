/* A breadth-first trace into side arrays. It validates every reference and header that it reads. */
#include "gc/graph.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "gc/fields.h"
#include "gc/scan.h"

/* A weak entry whose value has not been visited. */
struct GraphPendingEntry {
    uint32_t table;  /* the table's cell number */
    uint32_t offset; /* of the entry in the table */
    uint32_t key;    /* the key's cell number, once it is reached */
    uint32_t next;   /* the next entry's index plus one */
};

typedef struct {
    Graph *graph;
    uint32_t highest_target; /* of the cell being scanned */
    uint32_t ready;          /* the list of pending entries whose keys were reached */
    GraphWork work;
    bool failed;
} Trace;

static void record_failure(Trace *trace, const Cell *source, uint32_t slot) {
    if (!trace->failed) {
        trace->graph->invalid_source = ref_from_pointer(source);
        trace->graph->invalid_slot = slot;
    }
    trace->failed = true;
}

ALWAYS_INLINE bool is_in_arena(Ref ref) {
    return ref.offset % CELL_ALIGNMENT == 0 &&
           (size_t)ref.offset + CELL_MIN_SIZE <= heap.arena.capacity;
}

ALWAYS_INLINE bool is_cell(Ref ref) {
    const Cell *cell = cell_at(ref);
    return is_in_arena(ref) && cell->kind >= CELL_ROOTS && cell->kind < CELL_KIND_COUNT &&
           cell->size >= CELL_MIN_SIZE && cell->size <= heap.arena.capacity - ref.offset;
}

static void move_to_ready_list(Trace *trace, uint32_t list, uint32_t key) {
    while (list) {
        GraphPendingEntry *pending = &trace->graph->pending_entries[list - 1];
        uint32_t next = pending->next;
        pending->key = key;
        pending->next = trace->ready;
        trace->ready = list;
        list = next;
    }
}

ALWAYS_INLINE bool is_numbered(const Graph *graph, Ref ref) {
    return is_in_arena(ref) && graph_get_number(graph, ref) != GRAPH_UNREACHED;
}

ALWAYS_INLINE bool enqueue_cell(Trace *trace, Ref ref) {
    Graph *graph = trace->graph;
    if (!is_cell(ref))
        return false;
    const Cell *cell = cell_at(ref);
    graph->extent = (uint32_t)size_max(graph->extent, ref.offset + cell->size);
    if (UNLIKELY(cell_is_flattened_rope(cell))) {
        trace->highest_target = UINT32_MAX;
        ref = rope_get_flat(cell);
        if (!is_cell(ref) || !cell_has_trait(cell = cell_at(ref), TRAIT_LEAF))
            return false;
        if (is_numbered(graph, ref))
            return true;
        graph->extent = (uint32_t)size_max(graph->extent, ref.offset + cell->size);
    }
    uint32_t *number = &graph->numbers[ref.offset / CELL_MIN_SIZE];
    if (UNLIKELY(*number))
        move_to_ready_list(trace, *number & ~GRAPH_PENDING, graph->count);
    graph->cells[graph->count++] = ref;
    *number = graph->count;
    graph->bytes += cell->size;
    return true;
}

ALWAYS_INLINE void visit_slot(const Cell *cell, uint32_t offset, bool holds_value, void *context) {
    Trace *trace = context;
    trace->work.slots++;
    /* The hint keeps clang from merging this test with the next, which would cost half as much
     * again as the price in charged_graph_trace(). */
    if (holds_value && LIKELY(!value_is_ref(*(const Value *)((const uint8_t *)cell + offset))))
        return;
    Ref target = cell_get_slot_target(cell, offset, holds_value);
    if (ref_is_null(target))
        return;
    trace->work.references++;
    trace->highest_target = (uint32_t)size_max(trace->highest_target, target.offset);
    if (!is_numbered(trace->graph, target) && !enqueue_cell(trace, target))
        record_failure(trace, cell, offset);
}

static void add_pending_entry(Trace *trace, uint32_t table, uint32_t offset, Ref key) {
    Graph *graph = trace->graph;
    if (graph->pending_count == graph->pending_capacity) {
        graph->pending_capacity = 2 * graph->pending_capacity + 64;
        graph->pending_entries = host_realloc_unmeasured(
            graph->pending_entries, graph->pending_capacity * sizeof(GraphPendingEntry));
    }
    GraphPendingEntry *pending = &graph->pending_entries[graph->pending_count++];
    *pending = (GraphPendingEntry){.table = table, .offset = offset};
    uint32_t *number = &graph->numbers[key.offset / CELL_MIN_SIZE];
    if (is_numbered(graph, key)) {
        move_to_ready_list(trace, graph->pending_count, *number - 1);
    } else {
        pending->next = *number & ~GRAPH_PENDING;
        *number = graph->pending_count | GRAPH_PENDING;
    }
}

static void add_weak_entries(Trace *trace, const Table *table, uint32_t number) {
    for (const TableEntry *entry = table->entries; entry < table->entries + table->used; entry++) {
        uint32_t offset = (uint32_t)((const uint8_t *)entry - (const uint8_t *)table);
        if (!value_is_ref(entry->key.value))
            continue;
        if (is_cell(value_ref(entry->key.value)))
            add_pending_entry(trace, number, offset, value_ref(entry->key.value));
        else
            record_failure(trace, &table->header, offset);
    }
}

static int compare_pending_entries(const void *left, const void *right) {
    const GraphPendingEntry *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->table > b->table) - (a->table < b->table);
}

static void visit_ready_values(Trace *trace) {
    Graph *graph = trace->graph;
    size_t count = 0;
    for (uint32_t link = trace->ready; link; link = graph->pending_entries[link - 1].next)
        count++;
    GraphPendingEntry *sorted = host_realloc_unmeasured(NULL, count * sizeof *sorted);
    for (size_t i = 0; i < count; trace->ready = sorted[i++].next)
        sorted[i] = graph->pending_entries[trace->ready - 1];
    trace->work.weak_entries += count;
    trace->work.weak_comparisons += count * (63 - __builtin_clzll(count));
    qsort(sorted, count, sizeof *sorted, compare_pending_entries);
    for (size_t i = 0; i < count; i++)
        visit_slot(cell_at(graph->cells[sorted[i].table]),
                   sorted[i].offset + offsetof(TableEntry, value), true, trace);
    free(sorted);
}

ALWAYS_INLINE void scan_cell(Trace *trace, uint32_t number) {
    const Cell *cell = cell_at(trace->graph->cells[number]);
    uint32_t *highest_target = &trace->graph->highest_target[number];
    *highest_target = trace->highest_target = 0;
    if (cell_has_trait(cell, TRAIT_LEAF))
        return;
    if (cell_get_tail_end(cell, cell_get_layout(cell->kind)) > cell->size) {
        record_failure(trace, cell, 0);
        return;
    }
    trace->work.scanned_cells++;
    cell_for_each_slot(cell, visit_slot, trace);
    *highest_target = trace->highest_target;
    if (cell_has_trait(cell, TRAIT_EPHEMERONS)) {
        add_weak_entries(trace, (const Table *)cell, number);
        *highest_target = UINT32_MAX;
    }
}

static void reset_graph(Graph *graph) {
    size_t required_size = (heap.arena.capacity / CELL_MIN_SIZE + 1) * sizeof(uint32_t);
    if (required_size > graph->numbers_size) {
        graph_free(graph);
        /* calloc() may clear it all, which would make the cost depend on the arena's capacity. */
        graph->numbers = mmap(nullptr, required_size, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        assert(graph->numbers != MAP_FAILED);
        graph->numbers_size = required_size;
        graph->cells = host_realloc_unmeasured(NULL, required_size);
        graph->highest_target = host_realloc_unmeasured(NULL, required_size);
    } else {
        memset(graph->numbers, 0, required_size);
    }
    graph->bytes = graph->count = graph->extent = graph->pending_count = 0;
}

bool graph_trace(Graph *graph, const Ref *extra_roots, size_t extra_root_count) {
    reset_graph(graph);
    Trace trace = {.graph = graph};
    for (size_t i = 0; i <= extra_root_count; i++) {
        Ref root = i == 0 ? REF_NULL : extra_roots[i - 1];
        if (!is_numbered(graph, root) && !enqueue_cell(&trace, root))
            record_failure(&trace, cell_at(REF_NULL), 0);
    }
    for (uint32_t scanned = 0; !trace.failed && (scanned < graph->count || trace.ready);) {
        if (scanned < graph->count)
            scan_cell(&trace, scanned++);
        else
            visit_ready_values(&trace);
    }
    graph->work = trace.work;
    return !trace.failed;
}

void graph_free(Graph *graph) {
    free(graph->cells);
    free(graph->highest_target);
    if (graph->numbers)
        munmap(graph->numbers, graph->numbers_size);
    free(graph->pending_entries);
    *graph = (Graph){};
}
