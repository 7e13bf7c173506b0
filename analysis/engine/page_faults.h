/* Counts first touches of the arenas' pages, including those after a page was decommitted. The
 * counts depend on the run alone: not on the kernel's huge-page settings, and not on swapping. */
#pragma once

#include "analysis/request/request.h"

/* Does nothing for a run whose measurement itself touches the arena, or if the kernel has no
 * /proc/self/pagemap. The fields are then null. */
void page_faults_start(const RunRequest *request);

/* See RunHooks.on_span_boundary. */
void page_faults_mark_boundary(int sign);

/* Sets the two counts and `estimated_cost`. The row must have `instructions`. */
void page_faults_fill_row(Row *row, FaultPrices prices);
