/* Decides which runs of an experiment to skip after a timeout. A run is skipped if:
 *
 * - another seed timed out under the same arm, workload and heap size, which leaves those runs
 *   without a ratio anyway;
 * - its workload's calibration run timed out, so that it has no perturbation ranges; or
 * - two arms timed out on its workload at its heap size, and no run of the workload has ended
 *   within the time limit.
 *
 * The state is never saved: resuming rebuilds it from the rows that are reused. */
#pragma once

#include "analysis/scheduler/run.h"

typedef struct TimeoutTracker TimeoutTracker;

TimeoutTracker *timeouts_create(size_t workload_count);
void timeouts_free(TimeoutTracker *tracker);

/* Records how `run` ended. `row` is its row, whether measured or reused. */
void timeouts_record_run(TimeoutTracker *tracker, const Run *run, const Row *row);

/* Why `run` is to be skipped, or NULL. The text belongs to `tracker`. */
const char *timeouts_get_skip_reason(const TimeoutTracker *tracker, const Run *run);
