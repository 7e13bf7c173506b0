/* Finds the smallest heap budgets in which workloads run, by driving search.h with real runs.
 *
 * A size passes if every seed finishes with the output that it has without a budget. A run that
 * catches an out-of-memory error has not passed, unless the experiment expects such errors. The
 * output of a program that observes collection depends on the budget, and is not compared. */
#pragma once

#include "analysis/scheduler/executor.h"
#include "analysis/scheduler/search.h"

enum { MINHEAP_DEFAULT_SEEDS = 3 };

typedef struct {
    size_t workload, arm;
    Search search;
    char *error; /* why it fails even without a budget, or NULL */
    /* From the runs without a budget. */
    FixedString output_hash;
    bool observes_collection;
    /* Runs that did not pass, other than by running out of memory. */
    size_t timeout_count, wrong_answer_count, crash_count;
} Minheap;

/* Returns a new array with a Minheap for each workload and arm. Unless `directory` is NULL, the
 * runs are resumed from it, and a summary is written to it. */
GPtrArray *minheap_search_all(Experiment *experiment, const char *directory);

/* Gives each workload that has no minheap the baseline's, or exits. Every arm's heap factors
 * multiply that one size: scaling each by its own would hide a larger footprint. */
void minheap_set_missing(const Executor *executor);

/* Replaces each workload's item of `sizes`, a first guess, by the baseline's minheap to within 2%
 * on one seed, or by 0 if there is none. An item that is 0 is skipped. */
void minheap_estimate(const Executor *executor, uint64_t *sizes);
