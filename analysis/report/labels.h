/* The names that tables and plots give to the parts of a result set. Each function returns a new
 * string, or a new GStrv with a string for each arm, unless it returns a FixedString. */
#pragma once

#include "analysis/results/result_set.h"
#include "analysis/support/text.h"

/* " at 1.5x heap", or "" outside a sweep. */
FixedString label_format_heap(const ExperimentPlan *plan, size_t heap);

/* "splay", or "geomean" for EVERY_WORKLOAD; in a sweep, with the heap factor. */
char *label_format_workload(const ExperimentPlan *plan, size_t workload, size_t heap);

/* "cards"; in a sweep, with the heap factor. */
char *label_format_configuration(const ExperimentPlan *plan, Configuration configuration);

/* "geomean of 15 workloads", or "on splay" if that is the only workload. */
char *label_format_suite(const ExperimentPlan *plan);

GStrv label_list_arms(const ExperimentPlan *plan);

/* "cards", or "cards (28 of 30 runs)" if runs failed or are missing, which may bias the sample. */
char *label_format_sample(const ResultSet *results, GridIndex index);
GStrv label_list_samples(const ResultSet *results, size_t workload, size_t heap);
