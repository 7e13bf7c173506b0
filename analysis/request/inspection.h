/* An inspection: the findings that `gclab inspect` adds to a successful row, for `gclab explain`.
 *
 * They are undeclared fields of the row; see row_get_undeclared_fields(). Every depth has:
 *   functions            [{name, file, mutator, gc}...]: the instructions of each function that ran
 *                        after start-up; empty unless the counter is exact
 *   refill_instructions  the part of the mutator's count that is the allocator's refills; absent
 *                        unless the counter is exact
 *   collections          an array of CollectionColumn values for each pause that finished a
 *                        collection
 *   pause_timeline       for each kind of pause, [[start, length]...] in instructions; of the
 * pauses that start in one thousandth of the run, only the longest INSPECT_HEAP adds: ends the same
 * columns for the start and the end of the run arena                [[allocated bytes, the capacity
 * from then on]...] true_live            [[allocated bytes, reachable bytes]...] anatomy the heap
 * at its peak: `allocated`, the bytes of each of PEAK_PARTS, and the cells by `kinds` and by
 * `sizes`, each as
 *                        [{name, cells, bytes, dead_cells, dead_bytes}...]
 *   has_barrier
 * INSPECT_SURVIVAL adds:
 *   survival             `curve`, as [[age in bytes, the fraction of the bytes of about that
 *                        age that are reachable]...], and `complete`, which is false if the run
 *                        allocates too much to be followed to its end. Its `mutator` has that run's
 *                        `fuel`, `stores`, `old_to_young_stores`, `cells`, `cell_bytes` and
 *                        `median_cell_bytes`, after start-up */
#pragma once

#include "gc/base.h"

/* The size of the nursery that decides which stores are from an old cell to a young one. */
enum { NOMINAL_NURSERY_SIZE = MIB };

/* Each depth takes one more run than the previous one. */
typedef enum { INSPECT_COUNTS, INSPECT_HEAP, INSPECT_SURVIVAL } InspectDepth;

static const char *const inspect_depth_names[] = {"counts", "heap", "survival", NULL};

typedef enum {
    COLLECTION_KIND, /* a string; the other columns are integers */
    COLLECTION_FUEL,
    COLLECTION_ALLOCATED,
    COLLECTION_USED_BEFORE,
    COLLECTION_USED_AFTER,
    COLLECTION_CAPACITY_BEFORE,
} CollectionColumn;

/* Calls PART(key, label, description) for each part of peak_pages_bytes. They add up to it. */
// clang-format off
#define PEAK_PARTS(PART)                                                                           \
    PART(live, "live data", "reachable, by an exact trace")                                        \
    PART(floating, "floating garbage", "dead, but kept by the last collection")                    \
    PART(uncollected, "not yet collected", "died since the last collection")                       \
    PART(fragmentation, "fragmentation", "gaps below the highest cell")                            \
    PART(reserve, "reserve", "arena above the highest cell; a to-space")                           \
    PART(metadata, "metadata", "side tables and scratch buffers")                                  \
    PART(overhead, "host overhead", "holes and rounding in the page allocator")
// clang-format on
