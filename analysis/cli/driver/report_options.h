/* The options that `report` and `plot` share. Each function exits if an option is invalid. */
#pragma once

#include "analysis/results/result_set.h"

/* The numeric field that `name` matches in any letter case. The result is valid as long as
 * `results`. */
const char *report_options_resolve_metric(const ResultSet *results, const char *name);

/* The directory for files generated from `input_path`: `output_directory`, which is created and
 * locked, or else `input_path` if that is an experiment's output directory. Otherwise NULL. */
const char *report_options_resolve_output(const char *input_path, const char *output_directory);
