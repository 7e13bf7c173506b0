/* A copying nursery in a page space, with its remembered set and its collection trigger. The old
 * generation is any space that provides a ToSpace and can sweep a block of arbitrary cells.
 *
 * The program bump-allocates into from-space blocks. A cell over MEDIUM_CELL_MAX gets its own pages
 * instead; it is young until a collection marks it, and never moves. Old cells are marked, and
 * young ones are not. A minor collection copies the young survivors, and promotes those that have
 * reached the promotion age. A major collection promotes them all.
 *
 * The copy reserve is the free memory that a collection needs if every movable cell survives: the
 * nursery's size plus `mature_reserve`. An allocation that would reduce it fails at the cap, and
 * the arena includes it during each collection. If fragmentation or a failed host allocation still
 * exhausts the to-space, the remaining cells are promoted in place.
 *
 * A collection is: nursery_select_collection(), nursery_trace_minor() or nursery_trace_major(), the
 * old generation's sweep, and nursery_end_collection(). None of them can fail. */
#pragma once

#include "gc/parts/remembered_set.h"
#include "gc/parts/schedule.h"

typedef enum { NURSERY_BOUNDED, NURSERY_FIXED, NURSERY_APPEL } NurseryPolicy;

typedef struct {
    uint32_t policy, promotion_age; /* options */
    CollectionTrigger trigger;
    RememberedSet remembered;
    StickyMarker marker; /* `marked_bytes` is the size of the old cells */
    uint32_t size;       /* of the nursery's blocks */
    uint32_t mature_reserve;
    uint32_t refill_count;   /* since the last collection */
    uint32_t survivor_bytes; /* of the cells that the last trace left young */
    uint32_t traced_bytes;
    uint32_t min_free_bytes;
    uint32_t is_memory_low; /* the last collection left under `min_free_bytes`; the next is major */
} Nursery;

/* For a state `Type` with the member `nursery`. */
// clang-format off
#define NURSERY_OPTIONS(Type)                                                                      \
    {"nursery-policy", "how the nursery's size is chosen", OPTION_CHOICE,                          \
     offsetof(Type, nursery.policy),                                                               \
     .choices = (const char *const[]){"bounded", "fixed", "appel", NULL}},                         \
    TRIGGER_NURSERY_OPTION(Type, nursery.trigger, "nursery-policy!=appel", 4 * MIB),               \
    {"promotion-age", "a cell is promoted by the Nth collection that it survives", OPTION_NUMBER,  \
     offsetof(Type, nursery.promotion_age), .initial = 1, .min = 1, .max = 15},                    \
    REMEMBERED_SET_OPTION(Type, nursery.remembered),                                               \
    TRIGGER_MAJOR_OPTIONS(Type, nursery.trigger, NULL)
// clang-format on

uint64_t nursery_count_remembered(const void *nursery);

/* The usual counters, for the same `Type`. */
#define NURSERY_COUNTERS(Type)                                                                     \
    COUNTER_PROMOTED_BYTES(Type, nursery.marker.marked_bytes),                                     \
        COUNTER_REMEMBERED(nursery_count_remembered, offsetof(Type, nursery)),                     \
        COUNTER_BARRIER_SLOW_PATHS

/* Initialises the page space too. Set its `block_size` and initialise the old generation first. */
HeapStatus nursery_init(Nursery *nursery, PageSpace *pages, uint32_t image_size);

/* Returns the size of the arena, which includes the copy reserve, and of all tables except the old
 * generation's. */
uint64_t nursery_get_footprint(const Nursery *nursery, uint64_t arena_size);

/* The vtable's `refill`. */
HeapStatus nursery_refill(Nursery *nursery, PageSpace *pages, Bump *bump, uint32_t size);

CollectionKind nursery_select_collection(Nursery *nursery, const PageSpace *pages,
                                         CollectRequest request);

/* Copies the young cells that are reachable from the roots and the remembered set. */
void nursery_trace_minor(Nursery *nursery, PageSpace *pages, ToSpace mature);

/* Traces the whole heap, and copies the cells of all from-space blocks into `mature`. Besides the
 * nursery, those blocks hold at most `mature_copy_bytes`. `policy` is COPY_MOST or COPY_FEW. */
void nursery_trace_major(Nursery *nursery, PageSpace *pages, ToSpace mature,
                         uint32_t mature_copy_bytes, CopyPolicy policy);

/* Rehashes tables, reports the collection and sizes the next nursery. `mature_reserve` is the free
 * memory that the old generation needs for its own next major collection. */
void nursery_end_collection(Nursery *nursery, PageSpace *pages, CollectionKind kind,
                            uint32_t mature_reserve);
