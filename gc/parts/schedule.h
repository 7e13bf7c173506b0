/* The collection trigger of a strategy on a page space.
 *
 * The sizing rule sets the threshold after each major collection. A minor collection leaves it
 * unchanged, and is due when `nursery_size` bytes have been allocated. A major one is due by
 * growth, when the old cells approach the threshold, or by count. An incremental one starts early
 * enough to finish at about the threshold, and its slices are paced by allocation. */
#pragma once

#include "gc/parts/page_space.h"

typedef struct {
    /* Options. `nursery_size` is 0 without minor collections, and `pace` is 0 without slices. */
    uint32_t nursery_size, major_every, major_by_growth;
    uint32_t slice_size, pace;

    uint32_t minor_count;     /* since the last major collection */
    uint32_t major_threshold; /* the bytes in use at which the next major collection starts */
    uint32_t headroom;        /* `major_threshold` minus the last major collection's live bytes */
    uint32_t shortfall; /* how far below the threshold fragmentation made an allocation fail */
    uint64_t next_pause, marking_deadline; /* as values of `heap.counters.granted_bytes` */
} CollectionTrigger;

/* For a state `Type` whose CollectionTrigger is `member`. `prerequisite` is an Option's `needs`. */
// clang-format off
#define TRIGGER_NURSERY_OPTION(Type, member, prerequisite, initial_size)                           \
    {"nursery", "the maximum allocation between minor collections", OPTION_SIZE,                   \
     offsetof(Type, member.nursery_size), initial_size, .min = 4 * KIB, .max = GIB,                \
     .needs = prerequisite}

#define TRIGGER_MAJOR_OPTIONS(Type, member, prerequisite)                                          \
    {"major-every", "every Nth collection is major; 0 for none by count", OPTION_NUMBER,           \
     offsetof(Type, member.major_every), .initial = 0, .min = 0, .max = 1000000000,                \
     .needs = prerequisite},                                                                       \
    {"major-by-growth", "a collection is major when old cells near the threshold", OPTION_FLAG,    \
     offsetof(Type, member.major_by_growth), .initial = true, .needs = prerequisite}

#define TRIGGER_SLICE_OPTIONS(Type, member, prerequisite, initial_size)                            \
    {"mark-slice", "the bytes of cells that one slice of marking scans", OPTION_SIZE,              \
     offsetof(Type, member.slice_size), initial_size, .min = 64, .max = GIB,                       \
     .needs = prerequisite},                                                                       \
    {"mark-pace", "the bytes that are marked for each byte allocated", OPTION_NUMBER,              \
     offsetof(Type, member.pace), .initial = 8, .min = 2, .max = 1000000, .needs = prerequisite}
// clang-format on

void trigger_init(CollectionTrigger *trigger, const PageSpace *pages);

ALWAYS_INLINE bool trigger_is_pause_due(const CollectionTrigger *trigger) {
    return heap.counters.granted_bytes >= trigger->next_pause;
}

/* Call after a refill for `size` bytes that returned `status`. Requests a collection if one is due,
 * and returns `status`. */
HeapStatus trigger_record_refill(CollectionTrigger *trigger, const PageSpace *pages, uint32_t size,
                                 HeapStatus status);

bool trigger_is_major_due(const CollectionTrigger *trigger, CollectRequest request,
                          uint32_t old_bytes);

/* Reports a finished collection, resizes the arena and schedules the next pause. */
void trigger_end_collection(CollectionTrigger *trigger, PageSpace *pages, CollectionKind kind,
                            Survivors survivors);

/* Returns whether `request` may be served by part of a collection. While the reserve is enabled,
 * the program may have released its data, and the next collection must detect that. */
ALWAYS_INLINE bool trigger_allows_slice(CollectRequest request) {
    return (request == COLLECT_DUE || request == COLLECT_STRESS) && !heap_is_reserve_enabled();
}

void trigger_begin_slices(CollectionTrigger *trigger);

ALWAYS_INLINE bool trigger_must_finish_marking(const CollectionTrigger *trigger,
                                               CollectRequest request) {
    return !trigger->pace || !trigger_allows_slice(request) ||
           heap.counters.granted_bytes > trigger->marking_deadline;
}

/* Returns how many bytes this slice must scan, or UINT32_MAX if marking must finish now. */
uint32_t trigger_get_slice_size(const CollectionTrigger *trigger, CollectRequest request);

/* Schedules the next slice. `previous_pause` was `next_pause` when this slice began. */
void trigger_schedule_slice(CollectionTrigger *trigger, uint64_t previous_pause);

/* trigger_schedule_slice() for marking between pauses, which adds no pause of its own. Call after
 * trigger_end_collection(). Returns how many bytes must be scanned before the next pause. */
uint32_t trigger_schedule_concurrent_slice(CollectionTrigger *trigger, CollectRequest request,
                                           uint64_t previous_pause);
