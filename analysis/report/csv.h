/* Results as CSV, for R, pandas and spreadsheets. A missing value is an empty field. */
#pragma once

#include "analysis/comparison/comparison_set.h"
#include <stdio.h>

/* A new array of the names of every field that any row has: the declared ones in the order of
 * row_fields[], then the others in the order first seen. The names are borrowed from `results`. */
GPtrArray *csv_list_run_fields(const ResultSet *results);

/* Writes those fields, with a line for each run in the plan's order. */
void csv_write_runs(const ResultSet *results, FILE *file);

/* Writes a line for each metric of each comparison, at full precision. */
void csv_write_comparisons(const ComparisonSet *set, FILE *file);
