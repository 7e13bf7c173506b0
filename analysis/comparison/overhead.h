/* The lower-bound overhead of every configuration, in instructions. */
#pragma once

#include "analysis/results/result_set.h"
#include "analysis/stats/sample.h"

typedef struct {
    const ResultSet *results; /* borrowed */
    Interval *ratios;
    /* For each workload, the number of the configuration with the minimum cost, or SIZE_MAX. */
    size_t *min_configurations;
    bool has_ratios; /* some configuration has an overhead on some workload */
} Overheads;

Overheads *overheads_create(const ResultSet *results);
void overheads_free(Overheads *overheads);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overheads, overheads_free)

/* INTERVAL_NONE unless all the configuration's runs on `workload`, or EVERY_WORKLOAD, succeeded. */
Interval overheads_find(const Overheads *overheads, size_t workload, Configuration configuration);
