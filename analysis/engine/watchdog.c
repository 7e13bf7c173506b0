/* Checks the clock and the resident size on each tick of a timer. */
#include "analysis/engine/watchdog.h"

#include "analysis/support/machine.h"
#include "analysis/support/resources.h"
#include <errno.h>
#include <math.h>
#include <signal.h>
#include <sys/time.h>

/* Few programs can touch more than 100 MiB between two ticks. */
enum { TICK_MICROSECONDS = 25000 };

static double deadline;
static void (*terminate_process)(RunStatus status);

/* The limit is 90% of the available memory. The scheduler's limit is lower, so that it can
 * requeue a run before the watchdog terminates it. */
static bool is_memory_exhausted(void) {
    static uint64_t max_resident_bytes;
    uint64_t resident_bytes = read_kernel_value("/proc/self/status", "VmRSS:", 0) * KIB;
    if (resident_bytes <= max_resident_bytes)
        return false;
    max_resident_bytes = resident_bytes;
    return resident_bytes > resources_get_available_memory(resident_bytes) / 10 * 9;
}

static void handle_tick(UNUSED int signal_number) {
    int saved_errno = errno;
    if (get_monotonic_seconds() >= deadline)
        terminate_process(RUN_TIMEOUT);
    if (is_memory_exhausted())
        terminate_process(RUN_HOST_REFUSED);
    errno = saved_errno;
}

static void set_timer(long microseconds) {
    setitimer(ITIMER_REAL, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}

void watchdog_start(double timeout_seconds, void (*terminate)(RunStatus status)) {
    deadline = timeout_seconds > 0 ? get_monotonic_seconds() + timeout_seconds : INFINITY;
    terminate_process = terminate;
    resources_get_available_memory(0); /* the first call is not async-signal-safe */
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = handle_tick, .sa_flags = SA_RESTART},
              NULL);
    set_timer(TICK_MICROSECONDS);
}

void watchdog_stop(void) {
    set_timer(0);
}
