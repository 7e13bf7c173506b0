/* Attaches the phase counter and the allocation log to a run, and creates its row. */
#include "analysis/engine/measure.h"

#include "analysis/engine/allocators/allocation_log.h"
#include "analysis/engine/counter/phase_counter.h"
#include "analysis/engine/counter/phase_events.h"
#include "analysis/engine/heap_usage.h"
#include "analysis/engine/page_faults.h"
#include "analysis/engine/strategy_counters.h"
#include "analysis/engine/watchdog.h"
#include "analysis/support/process.h"
#include "analysis/support/resources.h"
#include "gc/concurrent.h"
#include "gc/verify.h"
#include "vm/vm.h"
#include <math.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* What to write if the watchdog terminates the run. It is formatted in advance, since formatting is
 * not async-signal-safe. */
typedef struct {
    const char *message, *row_text;
} WatchdogMessage;

static WatchdogMessage timeout_message, memory_message;
static const RunRequest *current_request;
static bool sends_row;
static volatile sig_atomic_t is_printing;
static uint64_t image_bytes;
static PauseObserver callers_observer;

static bool write_text(int descriptor, const char *text) {
    return write(descriptor, text, strlen(text)) == (ssize_t)strlen(text);
}

static void print_output(const char *text, size_t length) {
    is_printing = true;
    fwrite(text, 1, length, stdout);
    is_printing = false;
}

static void terminate_run(RunStatus status) {
    WatchdogMessage message = status == RUN_TIMEOUT ? timeout_message : memory_message;
    if (!is_printing)
        fflush(stdout); /* safe, since the interrupted code is not using the stream */
    write_text(STDERR_FILENO, message.message);
    if (sends_row)
        write_text(ROW_DESCRIPTOR, message.row_text);
    _exit(EXIT_FAILED);
}

static WatchdogMessage format_watchdog_message(RunStatus status, const char *error) {
    AUTO_ROW *row = sends_row ? request_create_failure_row(current_request, status, error) : NULL;
    return (WatchdogMessage){xasprintf("gclab: %s\n", error), row ? row_format(row) : NULL};
}

static void report_fault(const Fault *fault) {
    print_warning("%s\nreplay: %s", fault->text, request_format_replay(current_request));
    if (sends_row)
        measure_send_row(request_create_failure_row(current_request, RUN_CRASH, fault->text));
    exit(EXIT_FAILED);
}

static RunOutcome run_with_watchdog(const RunRequest *request, RunHooks hooks) {
    current_request = request;
    verify_set_fault_handler(report_fault);
    AUTO_FREE char *timeout_error =
        xasprintf("stopped at the time limit of %g s; --time-limit sets it", request->time_limit);
    timeout_message = format_watchdog_message(RUN_TIMEOUT, timeout_error);
    memory_message =
        format_watchdog_message(RUN_HOST_REFUSED, "stopped before the machine ran out of memory");
    watchdog_start(request->time_limit, terminate_run);
    hooks.write_output = print_output;
    RunOutcome outcome = engine_execute(request, &hooks);
    fflush(stdout);
    if (outcome.status == RUN_OUT_OF_MEMORY && request->scratch_reserve)
        outcome.error =
            xasprintf("out of memory, with %s of the budget withheld for scratch memory",
                      format_size(request->scratch_reserve).text);
    if (outcome.error)
        fprintf(stderr, "%s%s", outcome.error, text_ends_with(outcome.error, "\n") ? "" : "\n");
    return outcome;
}

RunStatus run_unmeasured(const RunRequest *request) {
    return run_with_watchdog(request, (RunHooks){}).status;
}

/* The row requests another attempt with a larger scratch reserve, if the budget can hold that. */
static Row *create_over_budget_row(const RunRequest *request) {
    uint64_t excess = host_get_budget_excess();
    uint64_t reserve = excess > request->scratch_reserve ? excess : 2 * request->scratch_reserve;
    AUTO_FREE char *error =
        xasprintf("out of memory: the budget cannot also hold %s of scratch memory",
                  format_size(reserve).text);
    Row *row = request_create_failure_row(request, RUN_OUT_OF_MEMORY, error);
    if (reserve < request->heap)
        row_set_integer(row, "withheld_bytes", reserve);
    else
        print_warning("%s", error);
    return row;
}

static Row *create_row(const RunRequest *request, RunOutcome outcome, bool is_timed) {
    if (outcome.error)
        return request_create_failure_row(
            request, outcome.status,
            xstrndup(outcome.error, size_min(strcspn(outcome.error, "\n"), KIB)));
    if (request->heap && host_get_budget_excess())
        return create_over_budget_row(request);
    Row *row = request_create_row(request, RUN_OK);
    if (request->scratch_reserve)
        row_set_integer(row, "withheld_bytes", request->scratch_reserve);
    uint64_t peak_rss = is_timed ? resources_get_peak_rss() : 0;
    if (peak_rss)
        row_set_integer(row, "peak_rss_bytes", peak_rss);
    /* Rounded to the clock's resolution, so that printing the row loses nothing. */
    if (is_timed)
        row_set_number(row, "seconds", round(outcome.seconds * 1e9) / 1e9);
    row_set_text(row, "output_hash", format_hash(outcome.output_hash).text);
    row_set_flag(row, "observes_collection", outcome.observes_collection);
    row_set_integer(row, "fuel", outcome.fuel);
    row_set_integer(row, "allocated_bytes", outcome.allocated_bytes);
    row_set_integer(row, "moved_bytes", outcome.moved_bytes);
    row_set_integer(row, "collections_minor", outcome.collections_minor);
    row_set_integer(row, "collections_full", outcome.collections_full);
    if (outcome.collections_minor || outcome.collections_full)
        row_set_integer(row, "live_bytes", heap.counters.live_bytes);
    return row;
}

static Row *measure_run(const RunRequest *request, RunHooks hooks, bool is_timed) {
    sends_row = true;
    RunOutcome outcome = run_with_watchdog(request, hooks);
    Row *row = create_row(request, outcome, is_timed);
    /* Running out of memory outside the program, as in loading it, throws nothing but counts. */
    row_set_integer(
        row, "out_of_memory_errors",
        size_max(outcome.out_of_memory_errors, row_get_status(row) == RUN_OUT_OF_MEMORY));
    return row;
}

static void set_image_hash(Row *row) {
    vm_clear_dead_stack();
    row_set_text(row, "image_hash", format_hash(heap_hash_image()).text);
}

/* Only the timed run has a second thread. Its image must then equal the counted run's. */
Row *measure_time(const RunRequest *request) {
    Row *row = measure_run(request, (RunHooks){}, true);
    if (row_is_ok(row) && concurrent_get_task_count() > 0)
        set_image_hash(row);
    return row;
}

static void start_allocation_log(void) {
    const RunRequest *request = current_request;
    HostLayout layout = request->profile ? request->profile->host : (HostLayout){};
    allocation_log_start(
        perturbation_vary_host_layout(request->perturbation, request->seed, layout));
}

static void start_after_prelude(void) {
    phase_enter(PHASE_UNMEASURED);
    image_bytes = image_diff_save_base();
    start_allocation_log();
}

static void mark_span_boundary(int sign) {
    page_faults_mark_boundary(sign);
    strategy_counters_mark_boundary(sign);
}

static void begin_pause(const Pause *pause) {
    callers_observer.begin(pause);
    strategy_counters_begin_pause();
}

static void end_pause(const Pause *pause) {
    strategy_counters_end_pause(pause);
    callers_observer.end(pause);
}

Row *measure_all(const RunRequest *request, CounterRead read, PauseObserver observer) {
    callers_observer = observer;
    pause_observe((PauseObserver){begin_pause, end_pause});
    page_faults_start(request);
    if (request->pause_log)
        pause_log_open(request->pause_log);
    phase_counter_start(read);
    RunHooks hooks = {.on_start = request->prelude ? start_after_prelude : start_allocation_log,
                      .on_span_boundary = mark_span_boundary};
    Row *row = measure_run(request, hooks, !read);
    phase_counter_stop();
    host_observe(NULL);
    pause_observe((PauseObserver){});
    if (request->pause_log)
        pause_log_close();
    if (!row_is_ok(row))
        return row;

    phase_counter_fill_row(row);
    phase_events_fill_row(row, request->measurement);
    page_faults_fill_row(row, measurement_get_fault_prices(request->measurement));
    strategy_counters_fill_row(row);
    set_image_hash(row);
    row_set_text(row, "graph_hash", format_hash(heap_hash_graph()).text);
    if (request->prelude) {
        row_set_integer(row, "image_bytes", image_bytes);
        row_set_integer(row, "image_unchanged_bytes", image_diff_count_unchanged_bytes());
    }
    heap_close();
    AllocatorPeaks peaks = allocation_log_finish();
    row_set_integer(row, "peak_bytes", peaks.requested);
    row_set_integer(row, "peak_dlmalloc_bytes", peaks.dlmalloc);
    row_set_integer(row, "peak_pages_bytes", peaks.pages);
    row_set_integer(row, "peak_jemalloc_bytes", peaks.jemalloc);
    row_set_integer(row, "peak_startup_bytes", host_get_loading_peak());
    return row;
}

ExitCode measure_send_row(const Row *row) {
    watchdog_stop();
    AUTO_FREE char *text = row_format(row);
    if (!write_text(ROW_DESCRIPTOR, text))
        exit_with_error(EXIT_FAILED, "cannot write the row to descriptor %d: %m", ROW_DESCRIPTOR);
    return row_is_ok(row) ? EXIT_OK : EXIT_FAILED;
}

void measure_warn_of_caught_errors(const Row *row) {
    uint64_t count = row_get_integer(row, "out_of_memory_errors");
    if (row_is_ok(row) && count > 0)
        print_warning(
            "the program caught %s out-of-memory error%s, so it may have skipped work and its "
            "measurements are not comparable; raise --heap or --cap",
            format_count(count).text, get_plural_suffix(count));
}
