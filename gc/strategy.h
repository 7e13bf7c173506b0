/* The vtable that a collection strategy implements, and the heap's interface for strategies.
 *
 * A strategy has no writable static data. Its persistent state is one pointer-free struct, which
 * the heap allocates zeroed, plus BLOCK_LASTING host blocks, so that the heap can save, restore and
 * hash it at any safepoint. Collection decisions must depend only on the program. */
#pragma once

#include "gc/barrier.h"
#include "gc/option.h"
#include "gc/sizing.h"
#include "gc/strategy_counter.h"

typedef void (*CellVisitor)(Ref cell, void *context);

/* A violated invariant and the offending cell. `problem` is NULL if there is no violation. */
typedef struct {
    const char *problem;
    Ref cell;
} Violation;

struct Strategy {
    const char *name;
    const char *summary;
    const Option *options;           /* NULL, or terminated by a null `name` */
    const char *defaults;            /* NULL, or settings of the common options, as in a spec */
    const StrategyCounter *counters; /* NULL, or terminated by a null `name` */
    size_t state_size;
    BarrierKind barrier;
    bool moves;

    /* The arena holds a sealed image in its first `image_size` bytes, with Roots first. Every size
     * class starts on bump 0, which is empty. It may override `barrier` and `moves` with
     * barrier_switch() and heap_set_may_move(). */
    HeapStatus (*start)(uint32_t image_size);

    /* Ensures that `bump` has `size` free bytes, or maps their size class to a bump that does. It
     * never collects: past the threshold, it calls heap_request_stop() and continues allocating. */
    HeapStatus (*refill)(Bump *bump, uint32_t size);

    /* Runs with the VM stopped, and satisfies any pending request. It allocates its required side
     * tables before modifying the heap, so that an allocation failure changes nothing. NULL for a
     * strategy that never collects. */
    HeapStatus (*collect)(CollectRequest request);

    /* Optional. Called after a precise collection; may promote all live cells to the old region. */
    HeapStatus (*seal)(void);

    /* The barrier's slow path, called before the store. It cannot fail. */
    void (*notify)(Ref source, SlotId slot, Ref target);

    /* Visits every cell that has not been freed, in an order that depends on the heap alone. */
    void (*each_cell)(CellVisitor visit, void *context);

    /* Returns the maximum total host memory for an arena of `arena_size` bytes. Called after the
     * options are set and before `start`. */
    uint64_t (*footprint)(uint64_t arena_size);

    /* Optional. Returns the end of a prefix whose cells are never freed, even by
     * COLLECT_PRECISE. */
    uint32_t (*immortal_end)(void);

    /* Optional. Checks its own invariants for the verifier, before and after each pause. */
    Violation (*verify)(void);
};

/* Requests collect(COLLECT_DUE) at the next safepoint. */
void heap_request_stop(void);

/* Requests collect(COLLECT_DUE) after `fuel` safepoints. An earlier collection cancels it. */
void heap_request_collection_after(uint64_t fuel);

/* Overrides the threshold that the sizing rule has set, until the next collection. */
ALWAYS_INLINE void heap_set_threshold(uint32_t threshold) {
    heap.threshold = threshold;
}

/* Declares whether collections move cells. Call from `start`. */
ALWAYS_INLINE void heap_set_may_move(bool may_move) {
    heap.may_move = may_move;
}

/* Makes the cells of `size_class` allocate from `heap.bumps[bump_index]`. */
ALWAYS_INLINE void heap_set_size_class_bump(size_t size_class, size_t bump_index) {
    heap.bump_of_class[size_class] = (uint8_t)bump_index;
}

/* These configure the barrier; see gc/barrier.h. Call them from `start`, `collect` or `seal`. */

void barrier_switch(BarrierKind kind);

ALWAYS_INLINE void barrier_set_object_mask(uint8_t mask) {
    heap.barrier.object_mask = mask;
}

/* `size` is a power of two. */
ALWAYS_INLINE void barrier_set_card_size(uint32_t size) {
    heap.barrier.card_shift = (uint8_t)__builtin_ctz(size);
}

/* `limit` must not lie inside a cell. */
ALWAYS_INLINE void barrier_set_card_limit(uint32_t limit) {
    heap.barrier.card_limit = limit;
}

/* Sets `bump` to the free range [cursor, limit), and discards its previous range. This counts
 * allocated bytes, so a strategy must not modify a bump in any other way. */
ALWAYS_INLINE void bump_grant(Bump *bump, uint32_t cursor, uint32_t limit) {
    heap.counters.granted_bytes += (uint64_t)(limit - cursor) - (bump->limit - bump->cursor);
    *bump = (Bump){cursor, limit};
}

/* The word and the bit of the field barrier's table for the slot at `offset`. */
ALWAYS_INLINE uint32_t *barrier_get_field_word(uint32_t offset) {
    return (uint32_t *)heap.barrier.table + (offset >> 7);
}

ALWAYS_INLINE uint32_t barrier_get_field_bit(uint32_t offset) {
    return 1U << (offset >> 2 & 31);
}

typedef enum { COLLECTION_MINOR, COLLECTION_FULL } CollectionKind;

/* Counts a finished collection and sets the next threshold. */
void heap_report_collection(CollectionKind kind, Survivors survivors);

/* Resizes the barrier's table, a persistent block, to `size` bytes; new bytes are zero. Returns
 * false if the allocation fails. */
[[nodiscard]] bool barrier_resize_table(size_t size);
