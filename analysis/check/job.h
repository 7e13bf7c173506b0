/* A job is one unit of a check. It runs in a process of its own, so that a crash or a hang of the
 * strategy can be reported, and returns its results through shared memory. */
#pragma once

#include "gc/base.h"

enum { JOB_MAX_TEXT = 2048 };

typedef struct {
    uint64_t run_count, verified_pause_count;
    char settings[JOB_MAX_TEXT]; /* of the current run, or of the one that failed */
    char failure[JOB_MAX_TEXT];  /* empty if the job has not failed */
} JobReport;

/* The report of the job that this process is running. */
extern JobReport *job_report;

/* Records the failure and terminates the job. */
[[noreturn]] void job_fail(const char *format, ...) PRINTF_LIKE(1, 2);

/* Zeroed memory that jobs may write to. It is never freed. */
void *allocate_shared_memory(size_t count, size_t size);

typedef struct {
    size_t process_count; /* 0 runs the jobs in this process, which exits at the first failure */
    unsigned time_limit;  /* in seconds, for each job; 0 for none */
} JobLimits;

typedef void (*JobFunction)(size_t index, void *context);

/* Starts the jobs in order until one fails. Returns the lowest index that failed, or `count`. */
size_t jobs_run(JobFunction function, void *context, JobReport *shared_reports, size_t count,
                JobLimits limits);
