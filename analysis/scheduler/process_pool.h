/* Runs child processes concurrently, with a timeout for each and a memory limit for all.
 *
 * No child outlives the call, even if this process gets SIGKILL. If the children together exceed
 * the memory limit, the one with the highest task index is killed and restarted later. So every
 * core can be used without reserving the worst-case memory for each task. */
#pragma once

#include "analysis/support/memory.h"
#include "analysis/support/resources.h"

typedef enum {
    TERMINATION_EXIT,
    TERMINATION_SIGNAL,
    TERMINATION_TIMEOUT,
    TERMINATION_MEMORY,      /* it exceeded the memory limit on its own */
    TERMINATION_NOT_STARTED, /* `error_output` has the cause */
} TerminationKind;

typedef struct {
    TerminationKind termination;
    int code;                 /* the exit status or the signal */
    const char *row_output;   /* what it wrote to ROW_DESCRIPTOR; standard output is discarded */
    const char *error_output; /* the start of what it wrote to standard error */
} ProcessResult;

typedef enum {
    TASK_DONE,
    TASK_RESTART, /* the task needs another process */
    TASK_ABORT,   /* stop every task */
} TaskAction;

/* Tasks are numbered from 0 and start in that order. */
typedef struct {
    size_t count; /* `handle_result` may lower it, down to the number of tasks started */
    StringList (*build_argv)(size_t task, void *context);
    TaskAction (*handle_result)(size_t task, const ProcessResult *result, void *context);
    void *context;
} TaskList;

/* Returns 0, or the signal (SIGINT, SIGTERM or SIGHUP) that interrupted it. */
int process_pool_run(const TaskList *tasks, ProcessLimits limits);
