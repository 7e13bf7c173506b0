/* A bump space whose prefix is old. A minor collection assumes that those cells are live, and marks
 * and compacts only the young cells above them. A full collection compacts everything, and the
 * region shrinks to its survivors. Unless the strategy promotes cells, only sealing grows it. */
#pragma once

#include "gc/parts/bump_space.h"
#include "gc/parts/remembered.h"
#include "gc/parts/slider.h"

typedef struct {
    uint32_t full_every, first_full, full_before_growth; /* options */
    uint32_t end;
    uint32_t discounted_bytes; /* see Survivors */
    uint32_t minor_count;      /* since the last full collection */
    uint32_t full_next;        /* the next scheduled collection is full */
} OldRegion;

/* For a state whose first member is the OldRegion. */
// clang-format off
#define OLD_REGION_OPTIONS                                                                         \
    {"full-every", "every Nth collection is full", OPTION_NUMBER,                                  \
     offsetof(OldRegion, full_every), .initial = 16, .min = 1, .max = 1000000000},                 \
    {"first-full", "the first collection is full", OPTION_FLAG,                                    \
     offsetof(OldRegion, first_full), .initial = true},                                            \
    {"full-before-growth", "follow a minor collection that raises the threshold with a full one",  \
     OPTION_FLAG, .state_offset = offsetof(OldRegion, full_before_growth)}
// clang-format on

uint64_t old_region_get_remembered_slot_total(const void *state);

// clang-format off
#define COUNTER_REMEMBERED_SLOTS                                                                   \
    {"remembered_slots", "old slots in which minor collections found a young cell", COUNTER_TOTAL, \
     .read = old_region_get_remembered_slot_total}
// clang-format on

/* What distinguishes one strategy with an old region from another. */
typedef struct {
    OldScanner scan;

    /* Optional. Called after compaction has moved the cells and `end`, before the next threshold is
     * set. It may raise `end` and set `full_next`. */
    void (*slid)(CollectionKind kind, const Slider *slider);

    /* Optional. Called after slider_count(), when compaction can still be cancelled. */
    void (*after_forwarding)(CollectionKind kind, Slider *slider);
} OldRegionPolicy;

/* Makes the image old, and starts the bump space. */
HeapStatus old_region_init(OldRegion *old, uint32_t image_size);

/* Runs a minor or a full collection, as `request` and the options require. */
HeapStatus old_region_run_collection(OldRegion *old, CollectRequest request,
                                     OldRegionPolicy policy);

/* Makes every cell old. Call after a full collection. */
HeapStatus old_region_promote_all(OldRegion *old);

/* The vtable's `footprint`. */
uint64_t old_region_footprint(uint64_t arena_size);

/* Shorthands for a strategy whose state has the OldRegion as its first member. */

static inline HeapStatus old_region_start(uint32_t image_size) {
    return old_region_init(heap.strategy_state, image_size);
}

static inline HeapStatus old_region_collect(CollectRequest request, OldRegionPolicy policy) {
    return old_region_run_collection(heap.strategy_state, request, policy);
}

static inline HeapStatus old_region_seal(void) {
    return old_region_promote_all(heap.strategy_state);
}
