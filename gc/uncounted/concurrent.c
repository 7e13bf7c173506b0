/* Runs each task on a POSIX thread of its own, or on this thread if the schedule says so. */
#include "gc/concurrent.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_INITIAL_STEPS = 8, MAX_DELAY_MICROSECONDS = 50, STEPS_PER_DELAY = 8 };

static ConcurrentSchedule task_schedule;
static unsigned jitter_state;
static uint64_t task_count;

/* Whether a task has started in a measured pause, and no later one has entered PHASE_WAIT. */
static bool is_wait_due;

static struct {
    ConcurrentStep step; /* NULL if there is no task */
    void *context;
    bool has_thread;
    pthread_t thread;
    unsigned jitter_state;
    /* Relaxed accesses only, so that jitter adds no ordering which would hide a data race. */
    atomic_int remaining_initial_steps;
} task;

void concurrent_set_schedule(ConcurrentSchedule schedule, uint64_t seed) {
    task_schedule = schedule;
    jitter_state = (unsigned)seed;
}

uint64_t concurrent_get_task_count(void) {
    return task_count;
}

void concurrent_submit(ConcurrentStep step, void *context) {
    assert(!task.step);
    task.step = step;
    task.context = context;
}

void concurrent_yield(void) {
    sched_yield();
}

static void *run_task(UNUSED void *argument) {
    while (task.step(task.context))
        continue;
    return NULL;
}

static void *run_task_with_jitter(UNUSED void *argument) {
    while (task.step(task.context)) {
        atomic_fetch_sub_explicit(&task.remaining_initial_steps, 1, memory_order_relaxed);
        if (rand_r(&task.jitter_state) % STEPS_PER_DELAY == 0)
            usleep((unsigned)rand_r(&task.jitter_state) % MAX_DELAY_MICROSECONDS);
    }
    atomic_store_explicit(&task.remaining_initial_steps, 0, memory_order_relaxed);
    return NULL;
}

/* The thread blocks all signals, whose handlers assume that they interrupt the mutator. If it
 * cannot be created, concurrent_join() runs the task. */
static void start_thread(void *(*run)(void *argument)) {
    sigset_t all_signals, previous_mask;
    sigfillset(&all_signals);
    pthread_sigmask(SIG_SETMASK, &all_signals, &previous_mask);
    task.has_thread = pthread_create(&task.thread, NULL, run, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &previous_mask, NULL);
}

/* A short task would otherwise always start after the mutator's stores. */
static void start_thread_with_jitter(void) {
    task.jitter_state = (unsigned)rand_r(&jitter_state);
    task.remaining_initial_steps = rand_r(&jitter_state) % MAX_INITIAL_STEPS;
    start_thread(run_task_with_jitter);
    while (task.has_thread &&
           atomic_load_explicit(&task.remaining_initial_steps, memory_order_relaxed) > 0)
        usleep(1);
}

void concurrent_join(void) {
    if (task.has_thread)
        pthread_join(task.thread, NULL);
    else if (task.step)
        run_task(NULL);
    task.step = NULL;
    task.has_thread = false;
}

void concurrent_begin_pause(Phase outer) {
    if (is_wait_due && outer >= PHASE_MUTATOR) {
        is_wait_due = false;
        phase_enter(PHASE_WAIT);
    }
    concurrent_join();
    phase_enter(PHASE_UNMEASURED);
}

void concurrent_end_pause(Phase outer) {
    if (!task.step)
        return;
    task_count++;
    is_wait_due |= outer >= PHASE_MUTATOR;
    if (task_schedule == CONCURRENT_THREAD) {
        start_thread(run_task);
    } else if (task_schedule == CONCURRENT_JITTERED) {
        start_thread_with_jitter();
    } else if (task_schedule == CONCURRENT_AT_START) {
        phase_enter(outer >= PHASE_MUTATOR ? PHASE_CONCURRENT : outer);
        concurrent_join();
    }
}
