/* Joining the shards of one experiment. */
#pragma once

#include <stddef.h>

/* Each input is an output directory or a result file. Writes one row for each run to `directory`,
 * which the caller has locked, in the order of an unsharded experiment, and returns the number of
 * missing runs. Exits before writing anything if the plans differ or one run has two results. A
 * transient failure is replaced by any other row of its run. */
size_t merge_results(const char *const *inputs, size_t input_count, const char *directory);
