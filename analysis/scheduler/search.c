/* Doubling, bisection and the scan around the boundary. */
#include "analysis/scheduler/search.h"

#include <glib.h>

/* Bisection stops within 1/PRECISION_DIVISOR of the size. A program that barely fits collects
 * almost continuously, so with a fixed step the search time would grow faster than the program's.
 */
enum { PRECISION_DIVISOR = 1000, COARSE_PRECISION_DIVISOR = 50 };

/* The sizes that the scan tests, in percent of the boundary. */
static const unsigned percent_below[] = {50, 60, 70, 80, 85, 90, 95, 98};
static const unsigned percent_above[] = {102, 105, 110, 115, 120, 130, 140, 150};

static_assert(COUNT_OF(percent_below) + COUNT_OF(percent_above) <= SEARCH_MAX_PROPOSALS,
              "a scan must fit in one proposal");

void search_record(Search *search, uint64_t size, bool has_passed) {
    search->probes = g_renew(Probe, search->probes, search->probe_count + 1);
    search->probes[search->probe_count++] = (Probe){size, has_passed};
}

static uint64_t get_max_failed_size(const Search *search) {
    uint64_t max_size = 0;
    for (size_t i = 0; i < search->probe_count; i++)
        if (!search->probes[i].has_passed)
            max_size = size_max(max_size, search->probes[i].size);
    return max_size;
}

static uint64_t find_min_pass_above(const Search *search, uint64_t lower_bound) {
    uint64_t min_size = 0;
    for (size_t i = 0; i < search->probe_count; i++) {
        Probe probe = search->probes[i];
        if (probe.has_passed && probe.size > lower_bound &&
            (min_size == 0 || probe.size < min_size))
            min_size = probe.size;
    }
    return min_size;
}

uint64_t search_get_min_size(const Search *search) {
    return find_min_pass_above(search, 0);
}

uint64_t search_get_stable_size(const Search *search) {
    return find_min_pass_above(search, get_max_failed_size(search));
}

static bool was_tested(const Search *search, uint64_t size) {
    for (size_t i = 0; i < search->probe_count; i++)
        if (search->probes[i].size == size)
            return true;
    return false;
}

/* Appends the sizes not yet tested to the `count` in `sizes`, and returns the new count. */
static size_t propose_scan(const Search *search, const unsigned *percents, size_t percent_count,
                           uint64_t *sizes, size_t count) {
    for (size_t i = 0; i < percent_count; i++) {
        uint64_t size = search->boundary * percents[i] / 100 / search->unit * search->unit;
        bool is_duplicate = count > 0 && sizes[count - 1] == size;
        if (size > 0 && size <= search->max_size && !is_duplicate && !was_tested(search, size))
            sizes[count++] = size;
    }
    return count;
}

size_t search_propose(Search *search, uint64_t sizes[SEARCH_MAX_PROPOSALS]) {
    uint64_t failed_size = get_max_failed_size(search),
             passed_size = search_get_stable_size(search);
    if (passed_size == 0) {
        sizes[0] =
            failed_size == 0 ? search->initial_size : size_min(2 * failed_size, search->max_size);
        return failed_size < search->max_size;
    }
    uint64_t divisor = search->is_coarse ? COARSE_PRECISION_DIVISOR : PRECISION_DIVISOR;
    if (passed_size - failed_size > size_max(search->unit, failed_size / divisor)) {
        sizes[0] = failed_size + (passed_size - failed_size) / search->unit / 2 * search->unit;
        return 1;
    }
    if (search->is_coarse)
        return 0;
    /* A failure above the boundary restarts bisection, and the upper scan is then repeated. */
    bool is_first_scan = search->boundary == 0;
    search->boundary = passed_size;
    size_t count =
        is_first_scan ? propose_scan(search, percent_below, COUNT_OF(percent_below), sizes, 0) : 0;
    return propose_scan(search, percent_above, COUNT_OF(percent_above), sizes, count);
}
