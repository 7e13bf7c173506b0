/* Forks jobs, up to JobLimits.process_count at a time. */
#include "analysis/check/job.h"

#include "analysis/engine/watchdog.h"
#include "analysis/support/error.h"
#include "analysis/support/process.h"
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

JobReport *job_report;

static bool is_forked;

void job_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(job_report->failure, sizeof job_report->failure, format, arguments);
    va_end(arguments);
    if (is_forked)
        _exit(EXIT_FAILED);
    exit_with_error(EXIT_FAILED, "%s\nin the run with: %s", job_report->failure,
                    job_report->settings);
}

void *allocate_shared_memory(size_t count, size_t size) {
    void *memory =
        mmap(NULL, count * size + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        exit_with_error(EXIT_FAILED, "out of memory");
    return memory;
}

/* Exit statuses, since formatting a message is not async-signal-safe. */
enum { EXIT_TIMED_OUT = 64, EXIT_MEMORY_EXHAUSTED };

static void terminate_job(RunStatus status) {
    _exit(status == RUN_TIMEOUT ? EXIT_TIMED_OUT : EXIT_MEMORY_EXHAUSTED);
}

static pid_t start_job(JobFunction function, void *context, size_t index, unsigned time_limit) {
    fflush(NULL);
    pid_t child = fork();
    if (child < 0)
        exit_with_error(EXIT_FAILED, "cannot fork a job: %m");
    if (child > 0)
        return child;
    is_forked = true;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    watchdog_start(time_limit, terminate_job);
    function(index, context);
    _exit(EXIT_OK);
}

static void describe_termination(JobReport *report, int status, unsigned time_limit) {
    if (report->failure[0])
        return;
    AUTO_FREE char *cause = process_describe_status(status);
    if (status == W_EXITCODE(EXIT_TIMED_OUT, 0))
        (void)snprintf(report->failure, sizeof report->failure,
                       "hang: exceeded the time limit of %u s; --time-limit sets it", time_limit);
    else if (status == W_EXITCODE(EXIT_MEMORY_EXHAUSTED, 0))
        (void)snprintf(report->failure, sizeof report->failure,
                       "the machine is nearly out of memory; reduce --jobs");
    else
        (void)snprintf(report->failure, sizeof report->failure, "crash: %s", cause);
}

size_t jobs_run(JobFunction function, void *context, JobReport *shared_reports, size_t count,
                JobLimits limits) {
    if (limits.process_count == 0) {
        for (size_t i = 0; i < count; i++) {
            job_report = &shared_reports[i];
            function(i, context);
        }
        return count;
    }
    AUTO_FREE pid_t *children = xcalloc(count, sizeof *children);
    size_t failed_index = count, started_count = 0, running_count = 0;
    while (running_count > 0 || started_count < failed_index) {
        if (started_count < failed_index && running_count < limits.process_count) {
            job_report = &shared_reports[started_count];
            children[started_count] =
                start_job(function, context, started_count, limits.time_limit);
            started_count++;
            running_count++;
            continue;
        }
        int status;
        pid_t child = wait(&status);
        if (child < 0)
            exit_with_error(EXIT_FAILED, "cannot wait for a process: %m");
        size_t index = started_count;
        while (index > 0 && children[index - 1] != child)
            index--;
        if (index-- == 0)
            continue;
        running_count--;
        if (status != 0) {
            describe_termination(&shared_reports[index], status, limits.time_limit);
            failed_index = size_min(failed_index, index);
        }
    }
    return failed_index;
}
