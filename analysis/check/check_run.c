/* Executes a run with hooks and observers that inject faults and record its result. */
#include "analysis/check/check_run.h"

#include "analysis/check/job.h"
#include "gc/verify.h"
#include "vm/vm.h"
#include <inttypes.h>
#include <string.h>

static struct {
    const CheckRun *run;
    CheckResult result;
    size_t slice_count;
    bool is_verifying, is_in_pause, has_ended;
    uint64_t host_bytes;
    uint64_t consecutive_failed_pauses;
} state;

static void report_fault(const Fault *fault) {
    job_fail("%s", fault->text);
}

static void record_heap_usage(void) {
    state.result.max_used_bytes = size_max(state.result.max_used_bytes, heap_get_used_bytes());
    state.result.max_live_bytes = size_max(state.result.max_live_bytes, heap.counters.live_bytes);
}

static void begin_pause(UNUSED const Pause *pause) {
    state.is_in_pause = true;
    if (state.run->fails_in_pauses && !state.has_ended)
        host_inject_failure(state.consecutive_failed_pauses + 1);
    record_heap_usage();
}

static void end_pause(const Pause *pause) {
    state.is_in_pause = false;
    state.consecutive_failed_pauses =
        pause->kind == PAUSE_REFUSED ? state.consecutive_failed_pauses + 1 : 0;
    if (state.run->fails_in_pauses)
        host_inject_failure(0);
    job_report->verified_pause_count += state.is_verifying;
    state.result.automatic_collection_count +=
        (pause->cause == COLLECT_STRESS || pause->cause == COLLECT_DUE) &&
        (pause->kind == PAUSE_MINOR || pause->kind == PAUSE_FULL);
    if (pause->number == state.run->verified_pause_count)
        pause_set_verification(state.is_verifying = false);
}

/* The VM enters the excluded phases, or else the parts for tables that every strategy calls. */
static void record_phase(UNUSED Phase previous, Phase next) {
    state.result.has_entered_pass |= next >= PHASE_FIRST_COLLECTOR && next != PHASE_CONTROL &&
                                     next != PHASE_ROOTS && next != PHASE_RETRY &&
                                     next != PHASE_WEAK && next != PHASE_REHASH;
}

static void record_block_resize(UNUSED Block block, BlockUse use, size_t old_size,
                                size_t new_size) {
    if (use == BLOCK_SCRATCH && !state.is_in_pause)
        return;
    state.host_bytes += new_size - old_size;
    state.result.max_host_bytes = size_max(state.result.max_host_bytes, state.host_bytes);
}

static void end_slice(void) {
    uint64_t interval = state.run->hash_interval;
    if (++state.slice_count <= GRAPH_HASH_HISTORY_LENGTH && interval &&
        state.slice_count % interval == 0)
        state.result.graph_hash_history[state.slice_count - 1] = heap_hash_graph();
    if (state.run->seal && state.slice_count % 4 == 0 && heap_seal() != HEAP_OK)
        job_fail("sealing failed, although no host allocation failed");
}

/* Requires a new host allocation, or a strategy that reports a spurious failure would be retried
 * forever. */
static bool should_retry(void) {
    static uint64_t previous_count;
    bool has_allocated = host_get_request_count() != previous_count;
    previous_count = host_get_request_count();
    return has_allocated && (state.run->failed_allocation || state.run->fails_in_pauses);
}

static void record_settings(const CheckRun *run) {
    const struct {
        const char *name;
        uint64_t number;
    } settings[] = {{"stress", run->stress},
                    {"cap", run->cap},
                    {"heap", run->budget},
                    {"slice", run->slice},
                    {"failed host allocation", run->failed_allocation},
                    {"jitter seed", run->jitter_seed}};
    FILE *text = fmemopen(job_report->settings, sizeof job_report->settings, "w");
    fputs(run->arm->name, text);
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (settings[i].number)
            fprintf(text, ", %s %" PRIu64, settings[i].name, settings[i].number);
    fputs(run->restore ? ", restored at each slice" : "", text);
    fputs(run->fails_in_pauses ? ", each pause's host allocations failed in turn" : "", text);
    fputs(run->schedule == CONCURRENT_AT_JOIN ? ", concurrent tasks run when joined" : "", text);
    fclose(text);
}

static void run_collection(CollectRequest request) {
    if (heap_collect(request) != HEAP_OK)
        job_fail("a collection failed, although no host allocation failed");
}

/* Allocates an unreachable cell of `size` bytes, whose last word must not outlast a collection. */
static void check_poisoning(uint32_t size) {
    const uint64_t canary = 0x5ca1ab1e0ddba11;
    Bytes *cell = cell_new(CELL_BYTES, size);
    uint32_t end = ref_from_pointer(cell).offset + size;
    memcpy(heap.base + end - sizeof canary, &canary, sizeof canary);
    run_collection(COLLECT_PRECISE);
    if (end <= heap.arena.capacity &&
        memcmp(heap.base + end - sizeof canary, &canary, sizeof canary) == 0)
        job_fail("missing arena_note_free: a precise collection freed the %" PRIu32
                 "-byte cell at %#" PRIx32 ", but did not poison it",
                 size, end - size);
}

static void verify_final_collections(void) {
    state.has_ended = true;
    host_inject_failure(0);
    if (!state.is_verifying)
        pause_set_verification(state.is_verifying = true);
    const CollectRequest requests[] = {COLLECT_MINOR, COLLECT_PRECISE, COLLECT_PRECISE};
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        run_collection(requests[i]);
    const uint32_t sizes[] = {SMALL_CELL_MAX / 4, MEDIUM_CELL_MAX / 4, 8 * MEDIUM_CELL_MAX};
    for (size_t i = 0; heap.checks.poison && i < COUNT_OF(sizes); i++)
        check_poisoning(sizes[i]);
    if (heap_hash_graph() != state.result.graph_hash)
        job_fail("graph_hash mismatch: a collection after the end of the program changed the "
                 "object graph");
}

static void record_final_state(void) {
    CheckResult *result = &state.result;
    vm_clear_dead_stack();
    record_heap_usage();
    result->fuel = heap_get_consumed_fuel();
    result->allocated_bytes = heap_allocated_bytes();
    result->graph_hash = heap_hash_graph();
    result->image_hash = heap_hash_image();
    result->counters = heap.counters;
    result->may_move = heap.may_move;
}

static const Profile *current_profile;

void check_run_set_profile(const Profile *profile) {
    current_profile = profile;
}

CheckResult check_run_execute(const CheckRun *run) {
    record_settings(run);
    job_report->run_count++;
    state = (typeof(state)){.run = run, .is_verifying = run->verified_pause_count > 0};
    verify_set_fault_handler(report_fault);
    pause_observe((PauseObserver){begin_pause, end_pause});
    phase_observe(record_phase);
    host_observe(record_block_resize);
    concurrent_set_schedule(run->schedule, run->jitter_seed);
    uint64_t initial_task_count = concurrent_get_task_count();
    host_inject_failure(run->failed_allocation);
    uint64_t initial_allocation_count = host_get_request_count();

    RunRequest request = {.workloads = run->program,
                          .profile = current_profile,
                          .workload_count = 1,
                          .arm = run->arm,
                          .cap = run->cap,
                          .heap = run->budget,
                          .stress = run->stress,
                          .slice = run->slice,
                          .verify = state.is_verifying,
                          .restore = run->restore};
    RunHooks hooks = {
        .checks = run->checks, .on_slice_end = end_slice, .should_retry = should_retry};
    RunOutcome outcome = engine_execute(&request, &hooks);
    const char *error = outcome.error ?: "";
    (void)snprintf(state.result.error, sizeof state.result.error, "%.*s", (int)strcspn(error, "\n"),
                   error);
    state.result.status = outcome.status;
    state.result.seconds = outcome.seconds;
    state.result.observes_collection = outcome.observes_collection;
    state.result.output_hash = outcome.output_hash;
    state.result.host_allocation_count = host_get_request_count() - initial_allocation_count;
    state.result.concurrent_task_count = concurrent_get_task_count() - initial_task_count;
    if (heap.strategy)
        record_final_state();
    CheckResult result = state.result;
    if (outcome.status == RUN_OK && run->verified_pause_count > 0)
        verify_final_collections();
    heap_close();
    return result;
}
