/* Repeats a run, and traces its heap at sample points that are spread over its allocation. */
#pragma once

#include "analysis/engine/execute.h"
#include "gc/graph.h"

typedef struct {
    void (*on_start)(void);
    void (*on_slice_end)(void); /* may be NULL */
    /* The sample represents `weight` bytes of allocation. */
    void (*on_sample)(const Graph *graph, uint64_t weight);
    uint64_t max_allocated_bytes;
} Sampler;

/* `row` is that of the measured run. The program's output is discarded. */
RunOutcome sampling_run(const RunRequest *request, const Row *row, Sampler sampler);

/* Traces the stopped heap, or exits if it is corrupt. The graph is valid until the next trace. */
const Graph *sampling_trace_heap(void);
