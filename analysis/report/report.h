/* Reports: the tables, pages and plots of a result set. Each function exits if it cannot read or
 * write a file. */
#pragma once

#include "analysis/comparison/comparison_set.h"
#include "analysis/support/error.h"

#define PLOTS_DIRECTORY "plots"

/* Loads the output directory or result file at `path`, and validates its plan's rule. */
ResultSet *report_load_results(const char *path);

/* Prints the report. Unless `budget_bytes` is 0, it includes the fraction of each arm's runs whose
 * peak exceeded that size. */
void report_print(const ComparisonSet *set, uint64_t budget_bytes);

/* Writes comparisons.csv, report.md, report.html, PLOTS_DIRECTORY and, unless two builds are
 * compared, results.csv. */
void report_write(const ComparisonSet *set, uint64_t budget_bytes, const char *directory);

/* Prints the paths of the page and the plots that report_write() wrote in `directory`. */
void report_print_paths(const char *directory);

/* Writes the report of an output directory into it and, if `should_print`, prints it. Returns
 * EXIT_FAILED if a run failed or a comparison is invalid. In a sweep, running out of memory is an
 * outcome and not a failure. */
ExitCode report_generate(const char *directory, bool should_print);
