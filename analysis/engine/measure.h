/* Measures one run in this process. The program's output goes to standard output and its errors to
 * standard error. A watchdog may terminate the process. */
#pragma once

#include "analysis/engine/counter/counter.h"
#include "analysis/engine/execute.h"
#include "analysis/engine/pause_log.h"
#include "analysis/support/error.h"

/* Produces no row, and so cannot limit scratch memory to a budget. */
RunStatus run_unmeasured(const RunRequest *request);

/* A new row with time, RSS and the fields that row_merge_timing() compares. */
Row *measure_time(const RunRequest *request);

/* A new row with every field but time and RSS, which it has only if `read` is NULL. `observer` must
 * forward each pause to the pause log. The heap is closed after a successful run. */
Row *measure_all(const RunRequest *request, CounterRead read, PauseObserver observer);

/* Writes the row to ROW_DESCRIPTOR and returns the exit code for its status. */
ExitCode measure_send_row(const Row *row);

/* Prints a warning if the run of `row` ended normally after catching an out-of-memory error. */
void measure_warn_of_caught_errors(const Row *row);
