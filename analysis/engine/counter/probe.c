/* Forks a probe, and receives its result through shared memory. */
#include "analysis/engine/counter/probe.h"

#include "analysis/support/error.h"
#include "gc/host.h"
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static StepCount *shared_count;

static void isolate_probe(CounterRead read) {
    /* The original's watchdog limits the time of both. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(STDOUT_FILENO);
    host_observe(NULL);
    /* The inherited event counts the original's thread. */
    char *error;
    if (read == pmu_read && !counter_check_available(COUNTER_PMU, &error))
        probe_exit(STEP_COUNT_UNKNOWN);
}

bool probe_fork(CounterRead read, StepCount *count) {
    if (!shared_count)
        shared_count = mmap(NULL, sizeof *shared_count, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared_count == MAP_FAILED)
        exit_with_error(EXIT_FAILED, "cannot map the memory for measuring a retried step: %m");
    *shared_count = STEP_COUNT_UNKNOWN;
    pid_t process = fork();
    if (process < 0)
        exit_with_error(EXIT_FAILED, "cannot fork the process that measures a retried step: %m");
    if (process == 0) {
        isolate_probe(read);
        return true;
    }
    TEMP_FAILURE_RETRY(waitpid(process, NULL, 0));
    *count = *shared_count;
    return false;
}

void probe_exit(StepCount count) {
    *shared_count = count;
    _exit(EXIT_SUCCESS);
}
