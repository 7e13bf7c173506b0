/* Expands the entries under `arms` and `workloads`, for experiment_create(). */
#pragma once

#include "analysis/config/experiment.h"

RunOptions run_options_read(const ConfigNode *map);
void run_options_clear(RunOptions *options);

bool plan_has_arm(const ExperimentPlan *plan, const char *name);

/* These append each variant of `entry` to the experiment and to its plan. */
void experiment_add_arms(Experiment *experiment, const ConfigNode *entry);
void experiment_add_workloads(Experiment *experiment, const ConfigNode *entry, bool is_small);
