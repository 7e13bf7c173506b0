/* Measures the characteristics of an experiment's workloads under its only arm, without
 * perturbation. The runs are stored as probes, so an interrupted measurement resumes. */
#pragma once

#include "analysis/config/experiment.h"
#include "analysis/results/characteristics.h"

/* Returns a new array of WorkloadCharacteristics. The caller has locked `directory`. */
GArray *characterization_measure(Experiment *experiment, const char *directory);
