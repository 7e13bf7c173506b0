/* Validates that the runs of two configurations can be compared seed by seed. */
#pragma once

#include "analysis/results/result_set.h"

typedef struct {
    size_t workload; /* or EVERY_WORKLOAD */
    Configuration baseline, arm;
} ComparisonKey;

typedef struct {
    char *invalid_reason; /* why the runs cannot be compared, or NULL */
    bool is_expected;     /* that reason is out of memory in a sweep, or runs that are pending */
    /* The first `seed_count` seeds have run in both arms. It is 0 if the pairing is invalid. */
    size_t seed_count, planned_seed_count;
    bool has_collection; /* some run collected, or the rows lack the collection counts */
    /* Pairs whose outputs differ, which is valid if either run observed collection. */
    size_t differing_output_count;
} Pairing;

Pairing pairing_check(const ResultSet *set, ComparisonKey key);
void pairing_clear(Pairing *pairing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pairing, pairing_clear)

/* pairing_check() for EVERY_WORKLOAD, given its result for each workload. */
Pairing pairing_combine(const ResultSet *set, ComparisonKey key, const Pairing *workload_pairings);

/* The `seed_count` of pairing_check(). */
size_t pairing_count_seeds(const ResultSet *set, ComparisonKey key);

/* A new message if the configurations that ran without failure on `workloads` cannot all be
 * compared with each other, or NULL. `is_timed` also requires each pair to be from one host. */
char *pairing_check_all_configurations(const ResultSet *set, const size_t *workloads,
                                       size_t workload_count, bool is_timed);

/* Whether `metric` depends on the host, as time, RSS and hardware counts do, and one of the first
 * `seed_count` pairs is from two hosts. `key.workload` must be a single workload. */
bool pairing_mixes_hosts(const ResultSet *set, ComparisonKey key, size_t seed_count,
                         const char *metric);

#define MIXED_HOSTS_REASON "came from two machines within a pair"
