/* The pool blocks in sigtimedwait(), so it starts the next child as soon as one exits. Otherwise it
 * wakes only to poll the deadlines and the children's memory. */
#include "analysis/scheduler/process_pool.h"

#include "analysis/support/error.h"
#include "analysis/support/machine.h"
#include "analysis/support/process.h"
#include "analysis/support/text.h"
#include <glib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ROW_BYTES = MIB, MAX_ERROR_BYTES = 2 * KIB, POLL_NANOSECONDS = 20'000'000 };

typedef struct {
    pid_t pid; /* also its process group */
    size_t task;
    double deadline;
    int row_file, error_file;
} Worker;

typedef struct {
    const TaskList *tasks;
    ProcessLimits limits;
    Worker *workers;
    size_t worker_count;
    size_t max_worker_count; /* temporarily below limits.job_count after a memory shortage */
    size_t next_task;
    size_t *restart_stack; /* tasks that start before `next_task` */
    size_t restart_count;
    bool is_aborted;
} ProcessPool;

static int create_memory_file(void) {
    int file = memfd_create("gclab", MFD_CLOEXEC);
    if (file < 0)
        exit_with_error(EXIT_FAILED, "cannot start a run: %m");
    return file;
}

static char *read_file_prefix(int file, size_t max_length) {
    size_t length = size_min((size_t)lseek(file, 0, SEEK_END), max_length);
    char *text = g_malloc0(length + 1);
    if (pread(file, text, length, 0) < 0)
        text[0] = '\0';
    return text;
}

/* Kills the child's process group, whose id cannot be reused before the child is reaped. Returns
 * the wait status. */
static int kill_worker(const Worker *worker) {
    if (worker->pid < 0)
        return 0;
    kill(-worker->pid, SIGKILL);
    return process_wait(worker->pid);
}

static void remove_worker(ProcessPool *pool, Worker *worker) {
    close(worker->row_file);
    close(worker->error_file);
    *worker = pool->workers[--pool->worker_count];
}

static void finish_worker(ProcessPool *pool, Worker *worker, TerminationKind termination) {
    int status = kill_worker(worker);
    g_autofree char *row_output = read_file_prefix(worker->row_file, MAX_ROW_BYTES);
    g_autofree char *error_output = read_file_prefix(worker->error_file, MAX_ERROR_BYTES);
    ProcessResult result = {
        termination == TERMINATION_EXIT && WIFSIGNALED(status) ? TERMINATION_SIGNAL : termination,
        WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status), row_output, error_output};
    size_t task = worker->task;
    remove_worker(pool, worker);
    TaskAction action = pool->tasks->handle_result(task, &result, pool->tasks->context);
    if (action == TASK_RESTART)
        pool->restart_stack[pool->restart_count++] = task;
    pool->is_aborted |= action == TASK_ABORT;
    pool->max_worker_count = size_min(pool->max_worker_count + 1, pool->limits.job_count);
}

static void start_worker(ProcessPool *pool, size_t task) {
    AUTO_STRING_LIST argv = pool->tasks->build_argv(task, pool->tasks->context);
    Worker *worker = &pool->workers[pool->worker_count++];
    *worker = (Worker){
        .task = task, .row_file = create_memory_file(), .error_file = create_memory_file()};
    worker->pid = process_spawn(
        (SpawnOptions){argv.items,
                       {SPAWN_NULL_DEVICE, SPAWN_NULL_DEVICE, worker->error_file, worker->row_file},
                       .has_own_process_group = true});
    if (worker->pid < 0) {
        dprintf(worker->error_file, "cannot start %s: %m", argv.items[0]);
        finish_worker(pool, worker, TERMINATION_NOT_STARTED);
        return;
    }
    worker->deadline = get_monotonic_seconds() + pool->limits.timeout_seconds;
}

/* Returns whether there is a worker to wait for. */
static bool start_pending_tasks(ProcessPool *pool) {
    while (!pool->is_aborted && pool->worker_count < pool->max_worker_count &&
           (pool->restart_count > 0 || pool->next_task < pool->tasks->count))
        start_worker(pool, pool->restart_count > 0 ? pool->restart_stack[--pool->restart_count]
                                                   : pool->next_task++);
    return !pool->is_aborted && pool->worker_count > 0;
}

static void reap_finished_workers(ProcessPool *pool) {
    double now = get_monotonic_seconds();
    for (size_t i = pool->worker_count; i-- > 0 && !pool->is_aborted;) {
        Worker *worker = &pool->workers[i];
        siginfo_t info = {};
        waitid(P_PID, (id_t)worker->pid, &info, WEXITED | WNOHANG | WNOWAIT);
        if (info.si_pid != 0)
            finish_worker(pool, worker, TERMINATION_EXIT);
        else if (now > worker->deadline)
            finish_worker(pool, worker, TERMINATION_TIMEOUT);
    }
}

/* The task with the lowest index is never restarted, which guarantees progress. */
static void enforce_memory_limit(ProcessPool *pool) {
    while (pool->worker_count > 0 && !pool->is_aborted) {
        uint64_t resident_bytes = 0;
        Worker *newest = pool->workers;
        for (Worker *worker = newest; worker < pool->workers + pool->worker_count; worker++) {
            FixedString path = format_fixed_string("/proc/%d/status", worker->pid);
            resident_bytes += read_kernel_value(path.text, "VmRSS:", 0) * KIB;
            newest = worker->task > newest->task ? worker : newest;
        }
        if (resident_bytes <= pool->limits.memory_bytes)
            return;
        if (pool->worker_count == 1) {
            finish_worker(pool, newest, TERMINATION_MEMORY);
            return;
        }
        kill_worker(newest);
        pool->restart_stack[pool->restart_count++] = newest->task;
        remove_worker(pool, newest);
        pool->max_worker_count = pool->worker_count;
    }
}

/* A signal that this process inherited as ignored, as under nohup, stays ignored. */
static sigset_t get_awaited_signals(void) {
    static const int interrupt_signals[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(interrupt_signals); i++) {
        struct sigaction action;
        sigaction(interrupt_signals[i], NULL, &action);
        if (action.sa_handler != SIG_IGN)
            sigaddset(&signals, interrupt_signals[i]);
    }
    return signals;
}

int process_pool_run(const TaskList *tasks, ProcessLimits limits) {
    g_autofree Worker *workers = g_new0(Worker, limits.job_count);
    g_autofree size_t *restart_stack = g_new0(size_t, limits.job_count);
    ProcessPool pool = {tasks, limits, workers, .max_worker_count = limits.job_count,
                        .restart_stack = restart_stack};
    sigset_t signals = get_awaited_signals(), original_mask;
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, &original_mask);

    int interrupt_signal = 0;
    double last_poll_time = get_monotonic_seconds();
    while (start_pending_tasks(&pool)) {
        int received = sigtimedwait(&signals, NULL, &(struct timespec){0, POLL_NANOSECONDS});
        if (received > 0 && received != SIGCHLD) {
            interrupt_signal = received;
            break;
        }
        reap_finished_workers(&pool);
        if (get_monotonic_seconds() - last_poll_time >= POLL_NANOSECONDS / 1e9) {
            enforce_memory_limit(&pool);
            last_poll_time = get_monotonic_seconds();
        }
    }
    while (pool.worker_count > 0) {
        kill_worker(workers);
        remove_worker(&pool, workers);
    }
    sigprocmask(SIG_SETMASK, &original_mask, NULL);
    return interrupt_signal;
}
