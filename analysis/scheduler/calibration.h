/* The calibration runs that give each workload its ranges under PERTURB_SCALED. */
#pragma once

#include "analysis/scheduler/executor.h"

/* Whether every run of the experiment has a heap budget. */
bool calibration_has_budget(const Experiment *experiment);

/* Sets each workload's ranges. If `is_dry_run`, only cached rows are used, and a workload without
 * one gets the default ranges. */
void calibrate_workloads(const Executor *executor, bool has_budget, bool is_dry_run);
