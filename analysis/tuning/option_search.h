/* Searches a strategy's options, by mutating the best candidates so far. The sequence of candidates
 * depends only on their results, so a search that is repeated finds its runs in the directory. */
#pragma once

#include "analysis/config/config_node.h"
#include "analysis/tuning/search_space.h"

enum { SEARCH_SEED_COUNT = 5, SEARCH_MAX_OBJECTIVES = 4 };

/* Lists every candidate, with its estimates on the search's own workloads and seeds. */
#define CANDIDATES_FILE "candidates.jsonl"

typedef struct {
    SearchPoint point;
    char *spec;
    double ratios[SEARCH_MAX_OBJECTIVES]; /* to the baseline, for each objective */
    double violation;                     /* see rule_get_violation(); INFINITY after a failure */
    char *failure;                        /* why it has no ratios, or NULL */
} Candidate;

typedef struct {
    const SearchSpace *space;
    const ConfigNode *keys; /* of an experiment, without its arms */
    const char *baseline;
    StringList objectives; /* row fields to minimise */
    size_t max_candidate_count;
    const char *directory; /* locked by the caller */
} OptionSearch;

/* Returns the candidates in the order in which they were tried. */
GPtrArray *option_search_run(const OptionSearch *search);

/* A new array that borrows the candidates that no other one dominates, in ascending order of the
 * first objective. A smaller violation of the rule dominates whatever the ratios are. */
GPtrArray *option_search_find_front(const GPtrArray *candidates);
