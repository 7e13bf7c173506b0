/* Splits the peak into PEAK_PARTS, and counts the cells at the peak by kind and by size. */
#pragma once

#include "gc/graph.h"
#include <jansson.h>

/* The sizes of the host blocks at the peak. */
typedef struct {
    uint64_t arena_bytes, other_bytes;
} PeakBlocks;

/* Runs no measured code, so it may be called in the middle of a step. */
PeakBlocks peak_breakdown_measure_blocks(void);

/* The finding `anatomy` of request/inspection.h, without the parts outside the cells. The heap is
 * stopped and was just traced into `graph`. `floating_bytes` is the garbage that the last
 * collection retained. */
json_t *peak_breakdown_create(const Graph *graph, uint64_t floating_bytes);

/* Adds the parts that lie outside the cells, so that all parts add up to `peak_bytes`. */
void peak_breakdown_add_host_parts(json_t *breakdown, PeakBlocks blocks, uint64_t peak_bytes);
