/* Classifies the bytes of the peak by purpose, and the cells by kind and size. */
#include "analysis/engine/inspection/peak_breakdown.h"

#include "analysis/engine/heap_usage.h"
#include "analysis/support/json_values.h"
#include "analysis/support/text.h"
#include "gc/fields.h"
#include "gc/strategy.h"
#include <ctype.h>

enum { SIZE_BINS = 33 };

typedef struct {
    json_int_t cells, bytes, dead_cells, dead_bytes;
} CellCounts;

typedef struct {
    const Graph *graph;
    CellCounts kinds[CELL_KIND_COUNT];
    CellCounts sizes[SIZE_BINS]; /* bin n has the sizes up to 2^n */
} Census;

PeakBlocks peak_breakdown_measure_blocks(void) {
    PeakBlocks blocks = {};
    for (const HostBlock *block = host_blocks; block < host_blocks + HOST_MAX_BLOCKS; block++)
        *(block->use == BLOCK_ARENA ? &blocks.arena_bytes : &blocks.other_bytes) += block->size;
    return blocks;
}

static void add_cell(CellCounts *count, const Cell *cell, bool is_live) {
    *(is_live ? &count->cells : &count->dead_cells) += 1;
    *(is_live ? &count->bytes : &count->dead_bytes) += cell->size;
}

static void count_cell(Ref ref, void *context) {
    Census *census = context;
    const Cell *cell = cell_at(ref);
    bool is_live = graph_get_number(census->graph, ref) != GRAPH_UNREACHED;
    add_cell(&census->kinds[cell->kind], cell, is_live);
    add_cell(&census->sizes[32 - __builtin_clz(cell->size - 1)], cell, is_live);
}

static void append_counts(json_t *list, const char *name, CellCounts count) {
    if (count.cells || count.dead_cells)
        json_array_append_new(list, json_pack("{ss sI sI sI sI}", "name", name, "cells",
                                              count.cells, "bytes", count.bytes, "dead_cells",
                                              count.dead_cells, "dead_bytes", count.dead_bytes));
}

json_t *peak_breakdown_create(const Graph *graph, uint64_t floating_bytes) {
    Census census = {.graph = graph};
    heap.strategy->each_cell(count_cell, &census);
    json_t *kinds = json_array(), *sizes = json_array();
    for (CellKind kind = 0; kind < CELL_KIND_COUNT; kind++) {
        AUTO_FREE char *name = xstrdup(cell_get_layout(kind)->name);
        for (char *cursor = name; *cursor; cursor++)
            *cursor = (char)(*cursor == '_' ? ' ' : tolower((unsigned char)*cursor));
        append_counts(kinds, name, census.kinds[kind]);
    }
    for (int bin = 0; bin < SIZE_BINS; bin++)
        append_counts(sizes,
                      format_fixed_string("up to %s", format_size(UINT64_C(1) << bin).text).text,
                      census.sizes[bin]);

    CellUsage usage = measure_cell_usage();
    uint64_t dead_bytes = usage.bytes - graph->bytes;
    /* A lazy sweep may have freed some floating garbage since the collection. */
    floating_bytes = size_min(floating_bytes, dead_bytes);
    json_t *breakdown = json_pack("{so so}", "kinds", kinds, "sizes", sizes);
    set_json_integer(breakdown, "allocated", heap_allocated_bytes());
    set_json_integer(breakdown, "live", graph->bytes);
    set_json_integer(breakdown, "floating", floating_bytes);
    set_json_integer(breakdown, "uncollected", dead_bytes - floating_bytes);
    set_json_integer(breakdown, "fragmentation", usage.extent - usage.bytes);
    return breakdown;
}

void peak_breakdown_add_host_parts(json_t *breakdown, PeakBlocks blocks, uint64_t peak_bytes) {
    uint64_t extent =
        get_json_integer(breakdown, "live") + get_json_integer(breakdown, "floating") +
        get_json_integer(breakdown, "uncollected") + get_json_integer(breakdown, "fragmentation");
    /* Between the peak and the trace, the arena may have grown as a scratch buffer was freed. */
    uint64_t arena_bytes = size_max(blocks.arena_bytes, extent);
    uint64_t block_bytes = blocks.arena_bytes + blocks.other_bytes;
    set_json_integer(breakdown, "reserve", arena_bytes - extent);
    set_json_integer(breakdown, "metadata", block_bytes - arena_bytes);
    set_json_integer(breakdown, "overhead", peak_bytes - block_bytes);
}
