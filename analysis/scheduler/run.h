/* One run of an experiment, and its identity.
 *
 * A `run_id` is a hash of everything that determines the results: the build, the sources and sizes,
 * the effective options, the seed and the limits. It does not depend on names or paths. */
#pragma once

#include "analysis/config/experiment.h"
#include "analysis/results/result_file.h"

/* Borrows from its experiment, and owns its rows. */
typedef struct {
    RunRequest request;
    size_t workload, arm; /* indices into the plan */
    const char *workload_name, *arm_name;
    double heap_factor; /* 0 outside a sweep */
    bool is_calibration;
    bool is_inspection; /* its row also has the findings of analysis/request/inspection.h */
    bool is_timed;
    bool expects_out_of_memory; /* see row_get_effective_status() */
    bool allows_out_of_memory;  /* RUN_OUT_OF_MEMORY is a result, and not a failure */

    Row *row;         /* NULL until the run has finished */
    Row *counted_row; /* the counting process's row, while the timing process is pending */
} Run;

/* The arguments are those of experiment_make_request(). */
Run run_make(const Experiment *experiment, size_t workload, size_t arm, size_t seed_index,
             uint64_t budget);

/* A new, zeroed array of `count` runs that clears its items. */
GArray *run_array_create(size_t count);

/* A new row with the run's request, names and `run_id`, and no measured value. */
Row *run_describe(const Run *run, RunStatus status);

/* Sets `run->row` to `row` or, if its names and paths are not those of `description`, to a copy
 * that has them. */
void run_set_row(Run *run, Row *row, const Row *description);

/* These two need a finished run. */
RunStatus run_get_status(const Run *run);
bool run_has_failed(const Run *run);

/* Whether `field` is hashed into `run_id`. `row` is for row_find_difference(), and is ignored. */
bool is_identity_field(const RowField *field, const Row *row);
