/* The search for the smallest heap in which a program runs.
 *
 * Passing is not monotonic in the heap size, because the size moves every collection. So the search
 * doubles until a size passes, bisects, and then scans both sides of the boundary that it found. It
 * only proposes sizes; the caller tests them and records the results. */
#pragma once

#include "gc/base.h"

enum { SEARCH_MAX_PROPOSALS = 16 };

typedef struct {
    uint64_t size;
    bool has_passed;
} Probe;

typedef struct {
    uint64_t unit; /* every size is a multiple of it */
    uint64_t initial_size, max_size;
    bool is_coarse;    /* bisect to 2%, and do not scan */
    uint64_t boundary; /* the result of bisection; 0 until then */
    Probe *probes;     /* the caller frees it */
    size_t probe_count;
} Search;

/* Returns the number of sizes to test next, or 0 when the search has finished. All of them must be
 * recorded before the next call. */
size_t search_propose(Search *search, uint64_t sizes[SEARCH_MAX_PROPOSALS]);
void search_record(Search *search, uint64_t size, bool has_passed);

/* The smallest size that passed, and the smallest from which every tested size passed; or 0. */
uint64_t search_get_min_size(const Search *search);
uint64_t search_get_stable_size(const Search *search);
