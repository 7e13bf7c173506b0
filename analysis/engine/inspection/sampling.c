/* The run's allocation is divided into intervals, each with one sample point. The point is random,
 * so that it cannot synchronize with a period of the program. The cost of a trace is proportional
 * to the live size, so the interval after a large trace is longer. */
#include "analysis/engine/inspection/sampling.h"

#include "analysis/support/error.h"
#include <stdlib.h>

enum { MAX_SAMPLES = 64, MIN_SAMPLES = 16, TRACED_PER_ALLOCATED = 4, MAX_SLICES = 100000 };

static struct {
    Sampler sampler;
    uint64_t total_bytes;            /* bytes that the run will allocate */
    uint64_t interval, interval_end; /* the one that contains next_sample_point */
    uint64_t next_sample_point;
    unsigned short random_state[3];
} sampling;

static Graph graph;

static void begin_interval(void) {
    uint64_t cost_based_interval =
        size_min(graph.bytes / TRACED_PER_ALLOCATED, sampling.total_bytes / MIN_SAMPLES);
    sampling.interval = 1 + size_max(cost_based_interval, sampling.total_bytes / MAX_SAMPLES);
    sampling.next_sample_point =
        sampling.interval_end + 1 +
        (uint64_t)(erand48(sampling.random_state) * (double)sampling.interval);
    sampling.interval_end += sampling.interval;
}

static void take_due_samples(void) {
    uint64_t allocated_bytes = heap_allocated_bytes(), weight = 0;
    if (allocated_bytes < sampling.next_sample_point)
        return;
    sampling_trace_heap();
    for (; allocated_bytes >= sampling.next_sample_point; begin_interval())
        weight += sampling.interval;
    sampling.sampler.on_sample(&graph, weight);
}

static void start_sampling(void) {
    sampling.sampler.on_start();
    sampling.interval_end = heap_allocated_bytes();
    begin_interval();
}

static void end_slice(void) {
    if (sampling.sampler.on_slice_end)
        sampling.sampler.on_slice_end();
    take_due_samples();
}

RunOutcome sampling_run(const RunRequest *request, const Row *row, Sampler sampler) {
    RunRequest sliced_request = *request;
    sliced_request.slice = 1 + row_get_integer(row, "fuel") / MAX_SLICES;
    sliced_request.restore = sliced_request.verify = false;
    uint64_t total_bytes =
        size_min(row_get_integer(row, "allocated_bytes"), sampler.max_allocated_bytes);
    sampling = (typeof(sampling)){sampler, size_max(total_bytes, KIB),
                                  .next_sample_point = UINT64_MAX, .random_state = {0x330E}};
    graph_free(&graph);
    RunOutcome outcome = engine_execute(
        &sliced_request, &(RunHooks){.on_start = start_sampling, .on_slice_end = end_slice});
    if (outcome.status == RUN_OK)
        take_due_samples();
    return outcome;
}

const Graph *sampling_trace_heap(void) {
    if (!graph_trace(&graph, NULL, 0))
        exit_with_error(EXIT_FAILED, "the heap is corrupt; run 'gclab check' to find the fault");
    return &graph;
}
