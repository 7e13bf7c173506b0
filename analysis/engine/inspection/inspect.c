/* The measured run records the location of its peak. The traced run repeats it, and traces the heap
 * at that location and at sample points. A third run, without collections, gives the survival
 * curve. */
#include "analysis/engine/inspection/inspect.h"

#include "analysis/engine/allocators/allocation_log.h"
#include "analysis/engine/counter/phase_counter.h"
#include "analysis/engine/counter/profile.h"
#include "analysis/engine/heap_usage.h"
#include "analysis/engine/inspection/chrome_trace.h"
#include "analysis/engine/inspection/heap_snapshot.h"
#include "analysis/engine/inspection/pause_timeline.h"
#include "analysis/engine/inspection/peak_breakdown.h"
#include "analysis/engine/inspection/sampling.h"
#include "analysis/engine/inspection/survival.h"
#include "analysis/engine/measure.h"
#include "analysis/support/error.h"
#include "analysis/support/json_values.h"

/* Where to analyze the peak: at the start of the pause that it occurs in or lasts until. Without
 * such a pause, at the next safepoint or, if `lasts_to_end` is set, at the end of the run. */
typedef struct {
    uint64_t pause;           /* its number, or 0 */
    uint64_t last_collection; /* the last earlier pause that finished a collection, or 0 */
    bool lasts_to_end;
} PeakLocation;

static struct {
    json_t *collections;
    uint64_t current_pause, last_collection, peak_bytes;
    PeakLocation peak_location;
} measured_run;

static struct {
    const char *output_directory;
    uint64_t floating_garbage, capacity;
    bool analyzes_at_safepoint;
    PeakBlocks blocks;
    json_t *ends, *arena, *true_live, *breakdown;
} traced_run;

static void append_collection(json_t *list, const char *kind, HeapUsage before, HeapUsage after) {
    json_array_append_new(list, json_pack("[sIIIII]", kind, (json_int_t)heap_get_consumed_fuel(),
                                          (json_int_t)before.allocated, (json_int_t)before.used,
                                          (json_int_t)after.used, (json_int_t)before.capacity));
}

static void append_endpoint(const char *label) {
    HeapUsage now = {heap_allocated_bytes(), heap_get_used_bytes(),
                     .capacity = heap.arena.capacity};
    append_collection(traced_run.ends, label, now, now);
}

static void record_phase(Phase phase, uint64_t instructions) {
    profile_attribute_to_phase(phase);
    chrome_trace_add_phase(phase, instructions);
}

static void record_peak(void) {
    measured_run.peak_bytes = allocation_log_get_total();
    measured_run.peak_location =
        (PeakLocation){measured_run.current_pause, measured_run.last_collection, false};
}

/* Whether the host blocks are still at a peak that no pause has been assigned to. */
static bool is_peak_ongoing(void) {
    return !measured_run.peak_location.pause &&
           allocation_log_get_total() == measured_run.peak_bytes;
}

static void begin_measured_pause(const Pause *pause) {
    pause_log_begin_pause(pause);
    measured_run.current_pause = pause->number;
    if (!pause->in_startup && is_peak_ongoing())
        record_peak();
}

static void end_measured_pause(const Pause *pause) {
    pause_log_end_pause(pause);
    pause_timeline_record(pause);
    measured_run.current_pause = 0;
    if (pause->kind != PAUSE_MINOR && pause->kind != PAUSE_FULL)
        return;
    measured_run.last_collection = pause->number;
    if (pause->in_startup)
        return;
    chrome_trace_add_collection(pause);
    append_collection(measured_run.collections, pause_kind_names[pause->kind], pause->before,
                      pause->after);
}

static void analyze_peak(void) {
    const Graph *graph = sampling_trace_heap();
    traced_run.breakdown = peak_breakdown_create(graph, traced_run.floating_garbage);
    if (traced_run.output_directory)
        heap_snapshot_write(graph, xasprintf("%s/peak.heapsnapshot", traced_run.output_directory));
}

static void detect_peak(void) {
    if (allocation_log_get_total() != measured_run.peak_bytes)
        return;
    traced_run.blocks = peak_breakdown_measure_blocks();
    traced_run.analyzes_at_safepoint =
        !measured_run.peak_location.pause && !measured_run.peak_location.lasts_to_end;
    if (traced_run.analyzes_at_safepoint)
        heap_set_fuel(1);
}

static void append_point(json_t *series, uint64_t bytes) {
    json_array_append_new(series,
                          json_pack("[II]", (json_int_t)heap_allocated_bytes(), (json_int_t)bytes));
}

static void record_capacity(void) {
    if (heap.arena.capacity != traced_run.capacity)
        append_point(traced_run.arena, heap.arena.capacity);
    traced_run.capacity = heap.arena.capacity;
}

static void handle_safepoint(void) {
    record_capacity();
    if (traced_run.analyzes_at_safepoint && !traced_run.breakdown)
        analyze_peak();
}

static void begin_traced_pause(const Pause *pause) {
    handle_safepoint();
    if (pause->number == measured_run.peak_location.pause)
        analyze_peak();
}

static void end_traced_pause(const Pause *pause) {
    record_capacity();
    if (pause->number == measured_run.peak_location.last_collection)
        traced_run.floating_garbage = measure_cell_usage().bytes - sampling_trace_heap()->bytes;
}

static void record_live_size(const Graph *graph, UNUSED uint64_t weight) {
    append_point(traced_run.true_live, graph->bytes);
}

static void start_traced_run(void) {
    append_endpoint("start");
    record_capacity();
    record_live_size(sampling_trace_heap(), 0);
    allocation_log_on_peak(detect_peak);
    allocation_log_track_total();
}

static void execute_traced_run(const RunRequest *request, const Row *row, json_t *findings) {
    traced_run.ends = json_array();
    traced_run.arena = json_array();
    traced_run.true_live = json_array();
    pause_observe((PauseObserver){begin_traced_pause, end_traced_pause});
    RunOutcome outcome = sampling_run(
        request, row, (Sampler){start_traced_run, handle_safepoint, record_live_size, UINT64_MAX});
    pause_observe((PauseObserver){});
    host_observe(NULL);
    if (outcome.status != RUN_OK)
        exit_with_error(EXIT_FAILED, "the run failed when it was repeated for tracing: %s",
                        outcome.error);
    if (!traced_run.breakdown)
        analyze_peak();
    record_live_size(sampling_trace_heap(), 0);
    append_endpoint("end");
    append_point(traced_run.arena, heap.arena.capacity);
    peak_breakdown_add_host_parts(traced_run.breakdown, traced_run.blocks,
                                  row_get_integer(row, "peak_pages_bytes"));
    json_object_set_new(findings, "ends", traced_run.ends);
    json_object_set_new(findings, "arena", traced_run.arena);
    json_object_set_new(findings, "true_live", traced_run.true_live);
    json_object_set_new(findings, "anatomy", traced_run.breakdown);
    json_object_set_new(findings, "has_barrier", json_boolean(heap.barrier.kind != BARRIER_NONE));
    heap_close();
}

Row *inspect_run(const RunRequest *request, CounterRead read, const char *output_directory,
                 InspectDepth depth) {
    CounterRead profile_read = request->counter == COUNTER_EXACT ? profile_start() : NULL;
    if (output_directory)
        chrome_trace_open(xasprintf("%s/trace.json", output_directory));
    measured_run.collections = json_array();
    /* A reading of callgrind is too slow for this, and one of the pmu would count itself. */
    if (request->counter == COUNTER_EXACT)
        phase_counter_count_refills();
    phase_counter_on_phase_end(record_phase);
    allocation_log_on_peak(record_peak);
    Row *row = measure_all(request, profile_read ?: read,
                           (PauseObserver){begin_measured_pause, end_measured_pause});
    if (output_directory)
        chrome_trace_close();
    if (!row_is_ok(row))
        return row;

    json_auto_t *findings = row_to_json(row);
    json_object_set_new(findings, "functions", profile_list_functions());
    if (request->counter == COUNTER_EXACT)
        set_json_integer(findings, "refill_instructions", instruction_counts.refills);
    json_object_set_new(findings, "collections", measured_run.collections);
    json_object_set_new(findings, "pause_timeline", pause_timeline_create());
    if (depth >= INSPECT_HEAP) {
        if (is_peak_ongoing())
            measured_run.peak_location =
                (PeakLocation){0, measured_run.last_collection, .lasts_to_end = true};
        traced_run.output_directory = output_directory;
        execute_traced_run(request, row, findings);
    }
    if (depth >= INSPECT_SURVIVAL)
        json_object_set_new(findings, "survival", survival_measure(request, row));
    row_unref(row);
    char *error;
    if (!(row = row_from_json(findings, &error)))
        exit_with_error(EXIT_FAILED, "%s", error);
    return row;
}
