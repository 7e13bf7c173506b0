/* Explains why stored rows were not reused. */
#pragma once

#include "analysis/scheduler/run.h"

/* Prints a line to standard error for each cause. `runs` has every Run of the experiment. */
void print_superseded_causes(const char *directory, const GPtrArray *superseded_rows,
                             const GArray *runs);
