/* Under the strategy `none` a cell's offset is its allocation time. So one exact trace gives the
 * live fraction of the bytes of every age, without tracking any object over time. A cell that is
 * live at the end counts as immortal. A truncated run ends at its last sample, since running out of
 * memory unwinds its stack. */
#include "analysis/engine/inspection/survival.h"

#include "analysis/engine/inspection/mutator_profile.h"
#include "analysis/engine/inspection/sampling.h"
#include "strategies/list.h"
#include <math.h>

/* Bin n has the ages from 2^n up to 2^(n+1) bytes. */
enum { FIRST_BIN = 10, BIN_COUNT = 31, MAX_ALLOCATED_BYTES = GIB, PREFETCH_DISTANCE = 16 };

/* The heap at one sample point. */
typedef struct {
    uint64_t length;        /* bytes allocated so far */
    double live[BIN_COUNT]; /* of those, by age */
} AgeHistogram;

static struct {
    uint64_t first_offset;
    double live[BIN_COUNT], allocated[BIN_COUNT]; /* weighted sums over the samples */
    AgeHistogram latest;
} survival;

static void add_ages(double *bins, uint64_t min_age, uint64_t max_age, double weight) {
    for (int bin = 63 - __builtin_clzll(min_age | 1); bin < BIN_COUNT && max_age >> bin; bin++) {
        uint64_t start_age = size_max(min_age, UINT64_C(1) << bin);
        bins[bin] += weight * (double)(size_min(max_age, UINT64_C(2) << bin) - start_age);
    }
}

static void exclude_startup(void) {
    survival.first_offset = heap_get_used_bytes();
    mutator_profile_start();
}

static AgeHistogram measure_ages(const Graph *graph) {
    uint64_t now = heap_get_used_bytes();
    AgeHistogram ages = {.length = now - survival.first_offset};
    for (uint32_t i = 0; i < graph->count; i++) {
        if (i + PREFETCH_DISTANCE < graph->count)
            __builtin_prefetch(cell_at(graph->cells[i + PREFETCH_DISTANCE]));
        Ref ref = graph->cells[i];
        uint64_t age = now - ref.offset;
        if (ref.offset >= survival.first_offset)
            add_ages(ages.live, age - ((Cell *)cell_at(ref))->size, age, 1);
    }
    return ages;
}

static void take_sample(const Graph *graph, uint64_t weight) {
    survival.latest = measure_ages(graph);
    add_ages(survival.allocated, 0, survival.latest.length, (double)weight);
    for (int bin = 0; bin < BIN_COUNT; bin++)
        survival.live[bin] += (double)weight * survival.latest.live[bin];
}

/* Bytes allocated early enough to reach an age were sampled at that age. The others count if
 * they are live at the end. */
static json_t *compute_curve(AgeHistogram end) {
    double length = (double)end.length, younger_bytes = 0;
    json_t *curve = json_array();
    for (int bin = 0; bin < BIN_COUNT && survival.allocated[bin] > 0;
         younger_bytes += end.live[bin++]) {
        double start_age = ldexp(1, bin), age = (start_age + fmin(2 * start_age, length)) / 2;
        double sampled = survival.live[bin] / survival.allocated[bin] * (length - age);
        if (bin >= FIRST_BIN)
            json_array_append_new(
                curve, json_pack("[If]", (json_int_t)start_age,
                                 fmin(1, (sampled + younger_bytes + end.live[bin] / 2) / length)));
    }
    return curve;
}

json_t *survival_measure(const RunRequest *request, const Row *row) {
    Arm arm = arm_resolve_or_exit(strategy_none.name);
    RunRequest uncollected_request = *request;
    uncollected_request.arm = &arm;
    uncollected_request.cap = MAX_ALLOCATED_BYTES;
    uncollected_request.seed = uncollected_request.heap = uncollected_request.stress = 0;
    RunOutcome outcome =
        sampling_run(&uncollected_request, row,
                     (Sampler){exclude_startup, NULL, take_sample, MAX_ALLOCATED_BYTES});
    bool is_complete = outcome.status == RUN_OK && heap.counters.reserve_openings == 0;
    json_t *curve =
        compute_curve(is_complete ? measure_ages(sampling_trace_heap()) : survival.latest);
    json_t *mutator = mutator_profile_create();
    heap_close();
    return json_pack("{so sb so}", "curve", curve, "complete", is_complete, "mutator", mutator);
}
