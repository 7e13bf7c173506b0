/* The table, plot and remarks of `gclab characterize`. */
#pragma once

#include "analysis/results/characteristics.h"
#include <glib.h>

/* Prints `workloads`, an array of WorkloadCharacteristics that were measured under the strategy
 * `arm_name`, and writes them to `directory` as a page, a plot and a CSV file. */
void characterization_report(const GArray *workloads, const char *arm_name, const char *directory);
