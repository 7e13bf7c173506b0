/* The heap as the VM sees it: one arena of cells, allocation, and the safepoint countdown. A run is
 * a process, so there is one heap.
 *
 * Allocation never collects and growth never moves the arena, so a C pointer to a cell stays valid
 * until the next safepoint. */
#pragma once

#include "gc/host.h"
#include "gc/layout.h"

/* Sizes up to SMALL_CELL_MAX have a class each; the rest are medium or large. */
enum {
    SMALL_CELL_MAX = 256,
    MEDIUM_CELL_MAX = 8 * KIB,
    SIZE_CLASS_MEDIUM = SMALL_CELL_MAX / CELL_ALIGNMENT + 1,
    SIZE_CLASS_LARGE,
    SIZE_CLASS_COUNT,
};

/* A bump allocator's free range [cursor, limit), as arena offsets. */
typedef struct {
    uint32_t cursor;
    uint32_t limit;
} Bump;

typedef struct {
    uint64_t collections_minor;
    uint64_t collections_full;
    uint64_t moved_bytes;
    uint64_t live_bytes; /* retained by the last collection, with the base image */
    uint64_t weak_entries_cleared;
    uint64_t reserve_openings; /* one for each out-of-memory error */
    uint64_t granted_bytes;    /* assigned to bumps; see heap_allocated_bytes() */
    uint64_t allocated_at_last_collection;
} HeapCounters;

/* What the inline barriers test; see gc/barrier.h. */
typedef struct {
    uint8_t *table; /* the data of `table_block` */
    Block table_block;
    uint32_t card_limit;     /* between two cells; may change in `start`, `collect` and `seal` */
    const uint8_t *card_end; /* `card_limit` as an address; saves two instructions per store */
    uint8_t card_shift;
    uint8_t object_mask;
    uint8_t kind; /* the active BarrierKind */
} BarrierState;

typedef struct {
    Block block;
    uint32_t capacity;
    uint32_t limit; /* `cap`, minus the reserve unless that is enabled */
    uint32_t cap;
} HeapArena;

/* The scheduled VM stops, each as a value of heap_get_consumed_fuel(). */
typedef struct {
    uint64_t countdown_zero; /* the fuel consumed when the countdown reaches 0 */
    uint64_t slice_end;
    uint64_t forced;
    uint64_t requested;
    uint64_t next_stress;
    uint64_t stress_interval;
} SafepointSchedule;

/* Debugging options that expose faults in a strategy or the VM earlier. They invalidate a run's
 * measurements. */
typedef struct {
    bool move_all;        /* each collection moves all movable cells and the arena */
    bool poison;          /* freed memory is overwritten */
    bool tiny_mark_stack; /* mark stacks hold a few cells and never grow */
} HeapChecks;

/* Why a step could not allocate. */
typedef enum { HEAP_OK, HEAP_AT_CAP, HEAP_HOST_REFUSED } HeapStatus;

/* Aborts the current step by a long jump. */
typedef void (*AbortStepFunction)(HeapStatus reason) __attribute__((noreturn));

typedef Ref (*RefillFunction)(size_t size);

typedef struct Strategy Strategy;

typedef struct {
    uint8_t *base;
    int32_t countdown; /* safepoints until the VM must stop; it stops on going below zero */
    uint8_t bump_of_class[SIZE_CLASS_COUNT];
    Bump bumps[SIZE_CLASS_COUNT];
    BarrierState barrier;
    HeapCounters counters;
    const Strategy *strategy;
    void *strategy_state; /* the data of `state_block` */
    Block state_block;
    RefillFunction refill; /* see gc/refill.h */
    AbortStepFunction abort_step;
    uint32_t threshold; /* a collection is due once this many bytes are in use */
    bool may_move;      /* whether collections move cells */
    HeapArena arena;
    SafepointSchedule safepoint_schedule;
    HeapChecks checks;
} Heap;

extern Heap heap;

ALWAYS_INLINE void *cell_at(Ref ref) {
    return heap.base + ref.offset;
}

ALWAYS_INLINE Ref ref_from_pointer(const void *cell) {
    return (Ref){(uint32_t)((const uint8_t *)cell - heap.base)};
}

ALWAYS_INLINE Roots *heap_roots(void) {
    return (Roots *)heap.base;
}

ALWAYS_INLINE size_t get_size_class(size_t size) {
    if (size <= SMALL_CELL_MAX)
        return size / CELL_ALIGNMENT;
    return size <= MEDIUM_CELL_MAX ? SIZE_CLASS_MEDIUM : SIZE_CLASS_LARGE;
}

/* Allocates `size` bytes at `*cell`. Returns false if their bump allocator needs a refill. */
ALWAYS_INLINE bool heap_try_bump(size_t size, Ref *cell) {
    Bump *bump = &heap.bumps[heap.bump_of_class[get_size_class(size)]];
    size_t end = bump->cursor + size;
    if (UNLIKELY(end > bump->limit))
        return false;
    cell->offset = bump->cursor;
    bump->cursor = (uint32_t)end;
    return true;
}

/* Refills the bump allocator and allocates `size` bytes from it, or aborts the step. */
Ref heap_refill(size_t size);

/* The default `heap.refill`, which every other RefillFunction calls. */
Ref heap_refill_bump(size_t size);

/* A cell with only its header written. `size` is aligned and at least CELL_MIN_SIZE. The caller
 * initialises every other byte before it allocates again. May abort the step. */
ALWAYS_INLINE void *cell_new_raw(CellKind kind, size_t size) {
    debug_assert(size >= CELL_MIN_SIZE && size % CELL_ALIGNMENT == 0);
    Ref ref;
    if (!heap_try_bump(size, &ref))
        ref = heap_refill(size);
    Cell *cell = cell_at(ref);
    *cell = (Cell){.kind = (uint8_t)kind, .size = (uint32_t)size};
    return cell;
}

/* A zeroed cell of at least `size` bytes. May abort the step. */
void *cell_new(CellKind kind, size_t size);

uint64_t heap_allocated_bytes(void);

/* Returns the bytes retained by the last collection plus the bytes allocated since. */
uint64_t heap_get_used_bytes(void);

/* The countdown implements fuel, the virtual clock and a strategy's collection requests. */

/* Safepoints passed since the heap was opened. Slicing, restoring and collecting do not change it.
 */
uint64_t heap_get_consumed_fuel(void);

/* For heap_open(). `stress` is 0, or the number of safepoints between forced collections. */
void heap_start_countdown(uint64_t stress);

/* Makes heap_handle_safepoint() report the end of a slice after `fuel` more safepoints. UINT64_MAX
 * means no limit. */
void heap_set_fuel(uint64_t fuel);

/* Makes the VM stop at the next safepoint, without making a collection due. */
void heap_force_stop(void);

/* Whether heap_handle_safepoint() would run the collector. */
bool heap_is_collection_due(void);

/* Each safepoint decrements the countdown. If it becomes negative, the VM converts its stack to
 * offsets, calls this function and later resumes after the safepoint. Runs any collection that is
 * due, resets the countdown and sets `*slice_ended`; a repeated call consumes no fuel. On
 * HEAP_HOST_REFUSED the collection stays due, the heap unchanged and the countdown negative. */
HeapStatus heap_handle_safepoint(bool *slice_ended);

typedef enum {
    COLLECT_DUE,     /* requested by the strategy, which chooses the work */
    COLLECT_STRESS,  /* as if triggered, or the next increment of a collection */
    COLLECT_MINOR,   /* the strategy's cheapest complete collection */
    COLLECT_PRECISE, /* retains exactly the reachable cells; leaves no pending work */
} CollectRequest;

/* The VM's stack must be saved as offsets. Invalidates every C pointer to a cell. */
HeapStatus heap_collect(CollectRequest request);

/* Runs a precise collection, then promotes all live cells to the old region, if there is one. */
HeapStatus heap_seal(void);

/* Lets allocation use the reserve below the cap, so that an out-of-memory handler can run. A later
 * collection that leaves twice the reserve free disables it again. */
void heap_enable_reserve(void);
