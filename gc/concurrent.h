/* The collector's second thread. This file's code is not counted.
 *
 * A pause may submit one task, which starts when the pause ends and is joined when the next one
 * begins. So the task runs only alongside the mutator, never alongside the collector, and both
 * points depend on the program alone.
 *
 * A task's effect must not depend on the interleaving. It may not resize a host block or enter a
 * phase, and the mutator may not read what it writes. Then every schedule below gives the same heap
 * at each pause, and a run is reproducible. */
#pragma once

#include "gc/phase.h"

/* Does a small part of a task. Returns false after the last part. */
typedef bool (*ConcurrentStep)(void *context);

/* Call from `collect`. */
void concurrent_submit(ConcurrentStep step, void *context);

/* Waits for the task to finish, if there is one. */
void concurrent_join(void);

/* For a spin loop of the mutator: lets the task's thread use this CPU. */
void concurrent_yield(void);

typedef enum {
    CONCURRENT_THREAD,   /* the default */
    CONCURRENT_AT_START, /* on this thread, before the mutator resumes; for instruction counters */
    CONCURRENT_AT_JOIN,  /* on this thread, after all of the mutator's stores */
    CONCURRENT_JITTERED, /* on a thread, with random delays of both threads */
} ConcurrentSchedule;

/* Sets how later tasks run. `seed` determines the delays of CONCURRENT_JITTERED. */
void concurrent_set_schedule(ConcurrentSchedule schedule, uint64_t seed);

/* Returns the number of tasks that this process has started. */
uint64_t concurrent_get_task_count(void);

/* For gc/pause.c, in PHASE_UNMEASURED. `outer` is the phase that the pause interrupts. */
void concurrent_begin_pause(Phase outer);
void concurrent_end_pause(Phase outer);
