/* The group-sequential design: which series need more seeds, given the rows so far.
 *
 * Every series starts at the plan's first stage. An arm proceeds to the next stage on a workload
 * while its verdict or a condition of the rule is open there, and on all workloads while one is
 * open on the geomean. The baseline and any A/A control get the maximum seed count of the arms. The
 * seed counts are a function of the plan and the rows alone, so a resumed or merged experiment has
 * the same ones as an uninterrupted one. */
#pragma once

#include "analysis/results/plan.h"

/* Replays the design over `rows` until it ends or reaches a stage that lacks a row, and replaces
 * `plan->series_seed_counts`. Does nothing if the design is fixed. */
void sequential_replay(ExperimentPlan *plan, GPtrArray *rows);
