/* A formula's value on an experiment's rows, with its confidence interval. */
#pragma once

#include "analysis/comparison/formula.h"
#include "analysis/results/result_set.h"

/* The kind of a formula's value. A ratio's interval is computed on a logarithmic scale, and that of
 * a `share`, which is a fraction, is clamped to [0, 1]. */
typedef enum { QUANTITY_RATIO, QUANTITY_DIFFERENCE, QUANTITY_SHARE, QUANTITY_VALUE } Quantity;

/* Evaluates the formula at the baseline and at `workloads[0]`. A function over workloads reduces
 * over `workloads`. The interval is a 95% bootstrap over seeds. Returns INTERVAL_NONE if a run that
 * the formula reads failed or lacks the field. */
Interval formula_estimate(const Formula *formula, Quantity quantity, const Experiment *experiment,
                          const ResultSet *results, const size_t *workloads, size_t workload_count);
