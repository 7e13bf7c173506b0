/* Inspects one run in this process. A run repeats exactly, so each analysis gets a run of its own
 * and does not disturb the measurements of another. */
#pragma once

#include "analysis/engine/counter/counter.h"
#include "analysis/request/inspection.h"
#include "analysis/request/request.h"

/* The run's row and, if the run succeeded, the findings that request/inspection.h describes. Unless
 * `output_directory` is NULL, writes trace.json and peak.heapsnapshot there. */
Row *inspect_run(const RunRequest *request, CounterRead read, const char *output_directory,
                 InspectDepth depth);
