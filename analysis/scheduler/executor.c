/* Decides which cached rows are reusable, and builds a row from a run's one or two processes. */
#include "analysis/scheduler/executor.h"

#include "analysis/scheduler/process_pool.h"
#include "analysis/scheduler/progress.h"
#include "analysis/support/error.h"
#include <signal.h>

/* The state of one executor_run_queue(). */
typedef struct {
    const Executor *executor;
    Journal *journal;
    Run **runs;     /* by task index */
    TaskList tasks; /* `count` decreases when runs are skipped */
    size_t started_count;
    GHashTable *printed_skip_reasons; /* a set */
    Progress progress;
    char *fatal_error;
} Batch;

Executor executor_make(Experiment *experiment, ResultCache *cache, const char *directory) {
    return (Executor){experiment, cache, timeouts_create(experiment->plan.workload_count),
                      directory ? journal_open(directory, PROBES_FILE, cache) : NULL};
}

void executor_clear(Executor *executor) {
    timeouts_free(executor->timeouts);
    journal_close(executor->probes);
}

static bool needs_timing(const Run *run, const Row *row) {
    return run->is_timed && row_is_ok(row) && row_is_null(row, "seconds");
}

/* A transient failure is retried, and so is a skipped run whose reason no longer applies. */
static bool is_reusable(const Executor *executor, const Run *run, const Row *row) {
    if (row_get_status(row) == RUN_SKIPPED) {
        const char *reason = timeouts_get_skip_reason(executor->timeouts, run);
        return reason && g_strcmp0(reason, row_get_text(row, "error")) == 0;
    }
    if (row_get_status(row) == RUN_TIMEOUT)
        return executor->experiment->limits.timeout_seconds <= row_get_number(row, "time_limit");
    return !row_is_transient_failure(row);
}

void executor_load_cached_runs(const Executor *executor, GArray *runs) {
    for (size_t i = 0; i < runs->len && g_hash_table_size(executor->cache) > 0; i++) {
        Run *run = &g_array_index(runs, Run, i);
        AUTO_ROW *description = run_describe(run, RUN_OK);
        Row *cached = result_cache_find(executor->cache, row_get_text(description, "run_id"));
        if (cached && needs_timing(run, cached)) {
            run->counted_row = row_ref(cached);
        } else if (cached && is_reusable(executor, run, cached)) {
            run_set_row(run, cached, description);
            timeouts_record_run(executor->timeouts, run, cached);
        }
    }
}

static StringList build_engine_argv(size_t task, void *context) {
    Batch *batch = context;
    const Run *run = batch->runs[task];
    batch->started_count = size_max(batch->started_count, task + 1);
    bool is_timing = run->counted_row || run->request.counter == COUNTER_NONE;
    return request_build_argv(&run->request, is_timing ? PROCESS_TIMING : PROCESS_COUNTING,
                              run->is_inspection ? (const char *[]){"inspect", NULL} : NULL);
}

/* The row of a process that wrote none. */
static Row *create_failure_row(const Run *run, const ProcessResult *result, ProcessLimits limits) {
    RunStatus status = RUN_CRASH;
    g_autoptr(GString) error = g_string_new("");
    if (result->termination == TERMINATION_TIMEOUT) {
        status = RUN_TIMEOUT;
        g_string_printf(error, "still running after the time limit of %g s",
                        limits.timeout_seconds);
    } else if (result->termination == TERMINATION_MEMORY) {
        status = RUN_HOST_REFUSED;
        g_string_printf(error, "took more than the memory limit of %s",
                        format_size(limits.memory_bytes).text);
    } else if (result->termination == TERMINATION_SIGNAL) {
        g_string_printf(error, "ended by signal %d (%s)", result->code, strsignal(result->code));
    } else {
        g_string_printf(error, "ended with exit status %d and no result", result->code);
    }
    if (*result->error_output)
        g_string_append_printf(error, ": %.*s", (int)strcspn(result->error_output, "\n"),
                               result->error_output);
    return request_create_failure_row(&run->request, status, error->str);
}

static void record_row(Batch *batch, Run *run, Row *row, const Row *description) {
    if (row_get_status(row) == RUN_TIMEOUT)
        row_set_number(row, "time_limit", batch->executor->experiment->limits.timeout_seconds);
    run_set_row(run, row, description);
    if (batch->journal)
        journal_append(batch->journal, run->row);
    result_cache_add(batch->executor->cache, run->row);
    progress_advance(&batch->progress, run_has_failed(run));
}

/* Removes the runs that are to be skipped from the tasks that have not started. A run that only
 * lacks its timing has already finished once within the time limit. */
static void skip_pending_runs(Batch *batch) {
    size_t task_count = batch->started_count;
    for (size_t i = task_count; i < batch->tasks.count; i++) {
        Run *run = batch->runs[i];
        const char *reason = timeouts_get_skip_reason(batch->executor->timeouts, run);
        if (!reason || run->counted_row) {
            batch->runs[task_count++] = run;
            continue;
        }
        if (g_hash_table_add(batch->printed_skip_reasons, (void *)reason)) {
            progress_erase(&batch->progress);
            print_warning("skipping runs, because %s; --time-limit sets the limit", reason);
        }
        AUTO_ROW *row = run_describe(run, RUN_SKIPPED);
        row_set_text(row, "error", reason);
        record_row(batch, run, row, row);
    }
    batch->tasks.count = task_count;
}

static bool is_requested_field(const RowField *field, const Row *description) {
    return (is_identity_field(field, description) || g_str_equal(field->name, "gc")) &&
           !row_is_null(description, field->name);
}

static TaskAction handle_process_result(size_t task, const ProcessResult *result, void *context) {
    Batch *batch = context;
    Run *run = batch->runs[task];
    AUTO_ROW *row = row_parse(result->row_output);
    bool is_usage_error = result->termination == TERMINATION_EXIT && result->code == EXIT_USAGE;
    if (!row && (is_usage_error || result->termination == TERMINATION_NOT_STARTED)) {
        set_error(&batch->fatal_error, "cannot run '%s' on '%s':\n%s", run->arm_name,
                  run->workload_name, result->error_output);
        return TASK_ABORT;
    }
    if (!row)
        row = create_failure_row(run, result, batch->executor->experiment->limits);
    if (request_increase_scratch_reserve(&run->request, row))
        return TASK_RESTART;

    /* The process reads the files and resolves the options again, so they may have changed. */
    AUTO_ROW *description = run_describe(run, RUN_OK);
    const RowField *mismatch = row_find_difference(description, row, is_requested_field);
    if (mismatch) {
        set_error(&batch->fatal_error,
                  "%s mismatch in a run of '%s' on '%s'; was a file edited, or gclab rebuilt, "
                  "during the experiment?",
                  mismatch->name, run->arm_name, run->workload_name);
        return TASK_ABORT;
    }

    if (run->counted_row) {
        AUTO_ROW *timing_row = row;
        row = row_copy(run->counted_row);
        row_merge_timing(row, timing_row);
        g_clear_pointer(&run->counted_row, row_unref);
        record_row(batch, run, row, description);
    } else if (needs_timing(run, row)) {
        run->counted_row = row_ref(row);
    } else {
        record_row(batch, run, row, description);
    }
    timeouts_record_run(batch->executor->timeouts, run, row);
    if (row_get_status(row) == RUN_TIMEOUT)
        skip_pending_runs(batch);
    return run->row ? TASK_DONE : TASK_RESTART;
}

void executor_run_queue(const Executor *executor, GPtrArray *queue, Journal *journal,
                        const char *progress_label) {
    g_autofree Run **runs = g_memdup2(queue->pdata, queue->len * sizeof(Run *));
    g_autoptr(GHashTable) printed_skip_reasons = g_hash_table_new(g_str_hash, g_str_equal);
    Batch batch = {
        .executor = executor,
        .journal = journal,
        .runs = runs,
        .tasks = {queue->len, build_engine_argv, handle_process_result, &batch},
        .printed_skip_reasons = printed_skip_reasons,
        .progress = progress_start(progress_label, queue->len),
    };
    skip_pending_runs(&batch);
    int signal_number = process_pool_run(&batch.tasks, executor->experiment->limits);
    progress_erase(&batch.progress);
    if (batch.fatal_error)
        exit_with_error(EXIT_USAGE, "%s", batch.fatal_error);
    if (signal_number) {
        print_warning("interrupted with %s runs remaining%s",
                      format_count(queue->len - batch.progress.done_count).text,
                      journal ? "; the same command resumes" : "");
        fflush(stdout);
        raise(signal_number);
    }
}

void executor_run_probes(const Executor *executor, GArray *runs, const char *progress_label) {
    executor_load_cached_runs(executor, runs);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    for (size_t i = 0; i < runs->len; i++)
        if (!g_array_index(runs, Run, i).row)
            g_ptr_array_add(queue, &g_array_index(runs, Run, i));
    executor_run_queue(executor, queue, executor->probes, progress_label);
}
