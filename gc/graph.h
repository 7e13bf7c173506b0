/* The reachable graph, traced without modifying the heap and without any strategy's code. It is the
 * reference for the verifier, the graph hash, exported images and the exact live size.
 *
 * The order is Cheney's, breadth-first from Roots in field order, and depends only on the graph.
 * Flattened ropes are bypassed. Weak entries' values are visited when the work queue is empty,
 * ordered by key and then by table. */
#pragma once

#include "gc/heap.h"

typedef struct GraphPendingEntry GraphPendingEntry;

/* Operation counts of a trace. They depend only on the reachable graph. */
typedef struct {
    uint64_t scanned_cells;    /* non-leaf cells */
    uint64_t slots;            /* slots visited */
    uint64_t references;       /* found in those slots */
    uint64_t weak_entries;     /* whose keys were reached */
    uint64_t weak_comparisons; /* an upper bound, for sorting those entries */
} GraphWork;

/* Zero-initialise before the first graph_trace(); reusable afterwards. Its memory is unmeasured. */
typedef struct {
    Ref *cells; /* in order; a cell's number is its index */
    /* By number: the highest offset that the cell refers to, or UINT32_MAX if it refers to a
     * flattened rope or is a weak table. */
    uint32_t *highest_target;
    uint32_t count;
    uint64_t bytes;  /* the sum of their sizes */
    uint32_t extent; /* the end offset of the highest cell read */
    GraphWork work;

    /* If the trace failed: the cell and slot offset of the invalid reference. */
    Ref invalid_source;
    uint32_t invalid_slot;

    uint32_t *numbers; /* by offset / CELL_MIN_SIZE: a number plus one */
    size_t numbers_size;
    GraphPendingEntry *pending_entries;
    uint32_t pending_count, pending_capacity;
} Graph;

enum { GRAPH_UNREACHED = -1 };

/* Traces from Roots and from each cell of `extra_roots`, with the VM stopped. Returns false if the
 * heap is corrupt. */
bool graph_trace(Graph *graph, const Ref *extra_roots, size_t extra_root_count);

void graph_free(Graph *graph);

/* Set in `numbers` for an unreached key. The other bits index its first pending weak entry. */
#define GRAPH_PENDING (UINT32_C(1) << 31)

/* The number of the cell that was at `ref`, or GRAPH_UNREACHED, as for a flattened rope. */
ALWAYS_INLINE int32_t graph_get_number(const Graph *graph, Ref ref) {
    int32_t number = (int32_t)graph->numbers[ref.offset / CELL_MIN_SIZE];
    return number > 0 ? number - 1 : GRAPH_UNREACHED;
}

/* Returns the number of the traced reference `ref`, in the arena at `base`. Unlike
 * graph_get_number(), resolves a flattened rope to its flat string. */
ALWAYS_INLINE uint32_t graph_get_target_number(const Graph *graph, const uint8_t *base, Ref ref) {
    uint32_t number = graph->numbers[ref.offset / CELL_MIN_SIZE];
    if (UNLIKELY(number == 0))
        return (uint32_t)graph_get_number(graph, ((const Rope *)(base + ref.offset))->left.target);
    return number - 1;
}

/* Whether a weak table's entry has a key, and that key was reached. */
ALWAYS_INLINE bool graph_has_key(const Graph *graph, const TableEntry *entry) {
    return value_is_ref(entry->key.value) &&
           graph_get_number(graph, value_ref(entry->key.value)) != GRAPH_UNREACHED;
}
