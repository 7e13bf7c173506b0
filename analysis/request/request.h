/* A request: everything that determines a run, and the engine processes that execute it.
 *
 * A complete row takes two processes, since counting distorts time and RSS. Each writes a row to
 * ROW_DESCRIPTOR, also when the run fails, and prints the program's output.
 *
 * A budget covers the VM's scratch memory, whose size is known only as the program runs. A run that
 * exceeds its budget fails, and is repeated with that many bytes reserved for scratch. So the
 * peak_bytes of a successful row never exceeds its heap_bytes. */
#pragma once

#include "analysis/request/arm.h"
#include "analysis/request/measurement.h"
#include "analysis/request/perturbation.h"
#include "analysis/request/workload.h"

/* Enough for the largest arena, its copy and any side tables. */
#define REQUEST_MAX_BUDGET (4 * HEAP_MAX_CAP)

/* Borrows everything that it points to. */
typedef struct {
    const Workload *workloads; /* run in order, in one global scope */
    size_t workload_count;
    const Workload *prelude; /* may be NULL */
    const Arm *arm;
    const Profile *profile; /* may be NULL */
    uint64_t seed;
    Perturbation perturbation;
    CounterKind counter;
    Measurement measurement;
    uint64_t cap, heap;       /* 0 for the default cap and for no budget */
    uint64_t scratch_reserve; /* the part of `heap` that the strategy may not use */
    uint64_t padding;         /* untraced bytes added to each object, besides the profile's */
    uint64_t stress, slice;
    bool verify, restore;
    bool plain_seal;       /* sealing does not move short-lived cells to the end */
    double time_limit;     /* seconds; 0 for none */
    const char *pause_log; /* a file for one JSON line per pause; may be NULL */
} RunRequest;

typedef enum {
    PROCESS_COUNTING, /* its row has everything but `seconds` and `peak_rss_bytes` */
    PROCESS_TIMING,   /* its row has those two; under COUNTER_NONE, it is the only process */
} RunProcess;

/* Whether the options are consistent. */
bool request_check(const RunRequest *request, char **error);

/* The unperturbed, uncounted run of the same program under CALIBRATION_SPEC. */
RunRequest request_make_calibration(const RunRequest *request);

/* If `row` is of a run that needs a larger scratch reserve, sets it and returns true. */
bool request_increase_scratch_reserve(RunRequest *request, const Row *row);

/* The argv of an engine process. `command` is the command's name and its own options, and ends with
 * NULL. If it is NULL, the command is `engine`. */
StringList request_build_argv(const RunRequest *request, RunProcess process,
                              const char *const *command);

/* The `gclab run` command that repeats the run, as a new string. */
char *request_format_replay(const RunRequest *request);

/* A new row that describes the request, with every measured value null. */
Row *request_create_row(const RunRequest *request, RunStatus status);
/* The same row with its `error`. */
Row *request_create_failure_row(const RunRequest *request, RunStatus status, const char *error);

/* Copies the timing process's values into the counting process's `row`. If the two processes
 * disagree on a deterministic field, the status becomes RUN_DIVERGED. */
void row_merge_timing(Row *row, const Row *timing_row);

/* Which of an engine process's streams reach the user. */
typedef enum { OUTPUT_ALL, OUTPUT_ERRORS, OUTPUT_NONE } RunOutput;

/* Runs the process that request_build_argv() describes, and repeats it while it needs a larger
 * scratch reserve. Returns its row, or a RUN_CRASH row if it wrote none. */
Row *request_execute(const RunRequest *request, RunProcess process, const char *const *command,
                     RunOutput output);
