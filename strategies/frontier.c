/* frontier: minor, with promotion of stable cells, sweeping where compaction would gain little,
 * headroom proportional to the tracing work, and an adaptive card barrier. It is this project's own
 * design; papers/frontier measures each change.
 *
 * A range of cells is promoted when it survives a second collection with few deaths, so a queue or
 * a tree that is being replaced never is. A major collection is a minor one that includes all
 * promoted cells. Only its exact live size may change the heap limit, so promoted garbage cannot
 * grow the heap beyond what minor's rule allows. While the survival rate is high, every collection
 * is major. */
#include "gc/arena.h"
#include "gc/parts/holes.h"
#include "gc/parts/old_region.h"
#include "gc/parts/rented_cards.h"
#include "gc/parts/tables.h"

enum {
    /* In a promoted prefix, one dead byte cancels this many live ones. */
    DEAD_BYTE_WEIGHT = 7,
    /* Promotion traces a cell twice and then scans its card. Once 1/N of the new bytes survive,
     * that costs more than the major collections that it avoids. */
    GROWING_DIVISOR = 4,
    /* Survivors of under 1/N of the garbage's size are compacted, since that is cheap. */
    FEW_SURVIVORS_DIVISOR = 16,
    /* Garbage of under 1/N of the cycle's headroom may be left unused. */
    UNUSED_GARBAGE_DIVISOR = 4,
    COMPACTIONS_AFTER_OVERFLOW = 8,
    /* Scanning this many old bytes costs as much as tracing and moving one. */
    SCANNED_BYTES_PER_TRACED_BYTE = 4,
    /* Headroom is at least 1/N of the old region, since each collection reads its card table. */
    MIN_HEADROOM_DIVISOR = 16,
    /* The capacity exceeds the threshold by 1/N, for allocation until the next safepoint. */
    OVERSHOOT_DIVISOR = 64,
    /* If the heap exceeds its limit by 1/N, a minor collection would leave no headroom. */
    MAX_EXCESS_DIVISOR = 4,
    /* See grow_arena_before_cards(). */
    LARGE_OLD_REGION = 4 * MIB,
    STRESS_MAJOR_EVERY = 8,
};

typedef struct {
    OldRegion old; /* the next collection starts at `old.end` */
    /* Options. */
    uint32_t promote, sweep, work_headroom, old_headroom, min_headroom, keeps_max_threshold;
    AdaptiveCardBarrier cards;
    HoleAllocator holes;
    uint32_t sealed_end;
    uint32_t aged_end; /* the cells below it have survived a collection, except those in holes */
    uint32_t limit;    /* the maximum threshold until the next major collection */
    uint32_t max_threshold; /* the highest threshold so far */
    uint32_t major_count;   /* since the last full collection */
    uint32_t is_major;      /* applies to the current collection, or else to the next */
    uint32_t is_before_first_major;
    uint32_t is_growing;              /* the last collection had a high survival rate */
    uint32_t forced_compaction_count; /* the collections that must compact before one may sweep */
} Frontier;

static const Option options[] = {
    {"full-every", "every Nth major collection includes the sealed cells", OPTION_NUMBER,
     offsetof(Frontier, old.full_every), .initial = 16, .min = 1, .max = 1000000000},
    {"promote", "promote cells whose survival rate is stable", OPTION_FLAG,
     offsetof(Frontier, promote), .initial = true},
    {"sweep", "sweep instead of compacting if garbage is scarce or in large holes", OPTION_FLAG,
     offsetof(Frontier, sweep), .initial = true},
    {"work-headroom", "headroom is this many times a minor collection's work, in bytes traced",
     OPTION_RATIO, offsetof(Frontier, work_headroom), .initial = 8 * RATIO_ONE,
     .min = RATIO_ONE / 4, .max = 1000 * RATIO_ONE},
    {"old-headroom", "the fraction of the promoted bytes that counts toward the heap's limit",
     OPTION_RATIO, offsetof(Frontier, old_headroom), .initial = RATIO_ONE / 2, .min = 0,
     .max = RATIO_ONE, .needs = "promote"},
    {"least-headroom", "the minimum headroom, subject to the heap's limit", OPTION_SIZE,
     offsetof(Frontier, min_headroom), .initial = 128 * KIB, .min = KIB, .max = GIB},
    {"keep-room", "let the heap grow to its previous maximum size before collecting", OPTION_FLAG,
     offsetof(Frontier, keeps_max_threshold), .initial = true},
    {"barrier", "when the card barrier is on; without it the old region is walked", OPTION_CHOICE,
     offsetof(Frontier, cards.policy),
     .choices = (const char *const[]){"rented", "always", "never", NULL}},
    {},
};

/* Raises the old region's end over the densest prefix of the cells that had survived before. */
static void promote_stable_cells(Frontier *self, const Slider *slider) {
    uint32_t aged_end = ref_is_null(self->holes.first) ? self->aged_end : self->holes.first.offset;
    uint32_t stable_end = slider_find_dense_end(slider, aged_end, DEAD_BYTE_WEIGHT);
    self->old.end = (uint32_t)size_max(self->old.end, stable_end);
}

typedef enum { RECLAIM_BY_COMPACTION, RECLAIM_NOTHING, RECLAIM_AS_HOLES } ReclaimMode;

/* `aged` is the live bytes, including old ones, that had survived an earlier collection. */
static ReclaimMode select_reclaim_mode(const Frontier *self, const Slider *slider, uint32_t aged) {
    const LiveMap *live = &slider->marker.live;
    uint64_t traced = slider->end - live->from, dead = live->to - slider->end;
    if (!self->sweep || self->forced_compaction_count || sizing.sealing || heap.checks.move_all ||
        !slider->moves || traced < dead / FEW_SURVIVORS_DIVISOR)
        return RECLAIM_BY_COMPACTION;
    if (heap.counters.live_bytes + dead * UNUSED_GARBAGE_DIVISOR <= heap.threshold &&
        live->to + 2 * dead <= heap.arena.limit)
        return RECLAIM_NOTHING;
    /* Only compaction moves long-lived cells into the prefix that can be promoted. */
    uint32_t old = slider_forward_boundary(slider, self->old.end);
    bool is_mostly_aged = !self->is_growing && aged - old > (slider->end - old) / 2;
    return is_mostly_aged || holes_is_past_threshold(live->to) || !holes_are_usable(slider)
               ? RECLAIM_BY_COMPACTION
               : RECLAIM_AS_HOLES;
}

static void classify_survivors(UNUSED CollectionKind kind, Slider *slider) {
    Frontier *self = heap.strategy_state;
    uint64_t allocated = heap_allocated_bytes() - heap.counters.allocated_at_last_collection;
    uint32_t aged = slider_forward_boundary(slider, self->aged_end) -
                    holes_count_surviving_bytes(&self->holes, slider);
    self->is_growing =
        slider->end - aged > size_max(allocated / GROWING_DIVISOR, self->min_headroom / 2);
    /* The first major collection runs at the same point as minor's first collection. A heap that
     * only grows is then traced at the same points, and so costs no more. */
    if (self->is_before_first_major && !self->is_major)
        self->limit -= size_min(heap.counters.live_bytes + allocated - slider->end, self->limit);
    if (self->promote)
        promote_stable_cells(self, slider);
    adaptive_cards_invalidate(&self->cards, slider->marker.live.from);

    ReclaimMode mode = select_reclaim_mode(self, slider, aged);
    self->forced_compaction_count -= self->forced_compaction_count > 0;
    self->holes = (HoleAllocator){};
    if (mode != RECLAIM_BY_COMPACTION) {
        holes_free_gaps(slider, 0, self->sealed_end);
        holes_free_gaps(slider, self->sealed_end, self->old.end);
        holes_sweep(&self->holes, slider, self->old.end, mode == RECLAIM_AS_HOLES);
    }
    self->sealed_end = slider_forward_boundary(slider, self->sealed_end);
    self->aged_end = slider->end;

    uint32_t live = slider->end - slider->unused_bytes,
             old = slider_forward_boundary(slider, self->old.end);
    uint64_t headroom_bytes = ratio_of(old - self->sealed_end, self->old_headroom) +
                              ratio_of(live - old, self->work_headroom);
    self->old.discounted_bytes = self->is_growing || self->is_before_first_major
                                     ? 0
                                     : live - (uint32_t)size_min(headroom_bytes, live);
}

static void scan_old_cells(Remembered *remembered, uint32_t old_end) {
    Frontier *self = heap.strategy_state;
    adaptive_cards_scan(&self->cards, remembered, self->sealed_end, old_end);
}

/* Returns the size of the survivors and of the unused garbage between them. */
static uint64_t get_used_bytes(const Frontier *self) {
    return ref_is_null(self->holes.first) ? bump_space_length() : heap.counters.live_bytes;
}

/* Call after a major collection, for which the sizing rule has set a threshold. */
static void update_limit(Frontier *self) {
    uint64_t live = heap.counters.live_bytes;
    uint64_t target = size_max(heap.threshold + get_used_bytes(self) - live,
                               self->keeps_max_threshold ? self->max_threshold : 0);
    uint64_t halfway_to_cap = (live + heap.arena.limit) / 2;
    self->limit = (uint32_t)size_max(heap.threshold, size_min(target, halfway_to_cap));
}

/* If `old.end >= LARGE_OLD_REGION`, frees the card tables before the arena grows, so that the host
 * allocator can extend it in place. Every card must then be scanned again, so the arena grows to
 * the heap limit in one step. */
static void grow_arena_before_cards(Frontier *self) {
    if (self->old.end < LARGE_OLD_REGION)
        return;
    heap_set_threshold(self->limit);
    adaptive_cards_free_tables(&self->cards);
    if (!self->is_major)
        arena_reach(
            size_min(heap.threshold + heap.threshold / OVERSHOOT_DIVISOR, heap.arena.limit));
}

/* Sets when the next collection is due, and whether it is major. */
static void schedule_next_collection(Frontier *self) {
    uint64_t used = get_used_bytes(self), free_bytes = self->limit - size_min(used, self->limit);
    uint64_t young = heap.counters.live_bytes - self->old.end;
    uint64_t promoted = self->old.end - self->sealed_end;
    uint64_t work = young + self->cards.scanned_promoted_bytes / SCANNED_BYTES_PER_TRACED_BYTE;
    uint64_t target = size_max(ratio_of(work, self->work_headroom),
                               size_max(self->min_headroom, self->old.end / MIN_HEADROOM_DIVISOR));
    uint64_t next_threshold =
        size_max(used + target, self->keeps_max_threshold ? self->max_threshold : 0);

    /* A major collection can move the limit, and costs little more if little is promoted. */
    bool is_major_cheap =
        next_threshold >= self->limit && (self->is_before_first_major || promoted <= young / 2);
    bool is_headroom_low = free_bytes < size_max(young, size_min(target, promoted) / 2);
    self->is_major = is_major_cheap || (self->is_growing && !self->is_before_first_major) ||
                     (is_headroom_low && !self->is_major);
    heap_set_threshold(self->is_major || sizing.fixed_budget
                           ? self->limit
                           : (uint32_t)size_min(next_threshold, self->limit));
    if (heap.threshold > self->max_threshold) {
        grow_arena_before_cards(self);
        self->max_threshold = heap.threshold;
    }
    adaptive_cards_begin_cycle(&self->cards, self->sealed_end,
                               self->is_major ? self->sealed_end : self->old.end);
    bump_space_start(bump_space_length());
    holes_begin_allocation(&self->holes);
}

static bool must_be_major(const Frontier *self, CollectRequest request) {
    if (request == COLLECT_STRESS && (self->old.minor_count + 1) % STRESS_MAJOR_EVERY == 0)
        return true;
    return request == COLLECT_PRECISE ||
           bump_space_length() > (uint64_t)self->limit + self->limit / MAX_EXCESS_DIVISOR;
}

static HeapStatus collect_old_region(Frontier *self, CollectRequest request) {
    bool is_full_due = self->old.full_next || self->major_count + 1 >= self->old.full_every;
    bool is_full =
        request == COLLECT_PRECISE || (self->is_major && is_full_due && request != COLLECT_MINOR);
    uint32_t old_end = self->old.end;
    if (self->is_major && old_end > self->sealed_end) {
        tables_demote_all();
        self->old.end = self->sealed_end;
    }
    OldRegionPolicy policy = {scan_old_cells, .after_forwarding = classify_survivors};
    if (old_region_run_collection(&self->old, is_full ? COLLECT_PRECISE : COLLECT_MINOR, policy) !=
        HEAP_OK) {
        self->old.end = old_end;
        return HEAP_HOST_REFUSED;
    }
    self->major_count = is_full ? 0 : self->major_count + self->is_major;
    return HEAP_OK;
}

static HeapStatus collect_garbage(CollectRequest request) {
    Frontier *self = heap.strategy_state;
    if (request == COLLECT_DUE && !holes_is_collection_due(&self->holes)) {
        adaptive_cards_disable(&self->cards);
        return HEAP_OK;
    }
    if (request == COLLECT_DUE && self->holes.top)
        self->forced_compaction_count = COMPACTIONS_AFTER_OVERFLOW;
    holes_end_allocation(&self->holes);
    self->is_major |= must_be_major(self, request);
    if (collect_old_region(self, request) != HEAP_OK)
        return HEAP_HOST_REFUSED;
    self->is_before_first_major &= !self->is_major;
    if (self->is_major)
        update_limit(self);
    schedule_next_collection(self);
    return HEAP_OK;
}

static HeapStatus refill_bump(Bump *bump, uint32_t size) {
    Frontier *self = heap.strategy_state;
    HeapStatus status = holes_refill(&self->holes, bump, size);
    if (status == HEAP_AT_CAP)
        self->forced_compaction_count = COMPACTIONS_AFTER_OVERFLOW;
    return status;
}

static HeapStatus init_strategy(uint32_t image_size) {
    Frontier *self = heap.strategy_state;
    self->sealed_end = self->aged_end = image_size;
    self->limit = heap.threshold;
    self->is_before_first_major = !sizing.fixed_budget;
    if (self->is_before_first_major)
        heap_set_threshold(
            (uint32_t)size_min(self->limit, (size_t)image_size + self->min_headroom));
    self->is_major = heap.threshold == self->limit;
    adaptive_cards_reset(&self->cards, image_size);
    holes_begin_allocation(&self->holes);
    return old_region_init(&self->old, image_size);
}

static HeapStatus seal_heap(void) {
    Frontier *self = heap.strategy_state;
    self->sealed_end = bump_space_length();
    adaptive_cards_reset(&self->cards, self->sealed_end);
    return old_region_seal();
}

static void for_each_cell(CellVisitor visit, void *context) {
    holes_for_each_cell(&((const Frontier *)heap.strategy_state)->holes, visit, context);
}

static uint64_t get_max_footprint(uint64_t arena_size) {
    return old_region_footprint(arena_size) + adaptive_cards_get_footprint(arena_size);
}

static const StrategyCounter counters[] = {
    COUNTER_PROMOTED_BYTES(Frontier, old.end),
    CARD_TABLE_COUNTERS,
    COUNTER_REMEMBERED_SLOTS,
    {},
};

const Strategy strategy_frontier = {
    .name = "frontier",
    .summary = "minor, with promotion of stable cells, sweeping and an adaptive card barrier",
    .options = options,
    .defaults = "capacity-growth=1.03,capacity-stop=off,slack=lazy",
    .counters = counters,
    .state_size = sizeof(Frontier),
    .moves = true,
    .start = init_strategy,
    .refill = refill_bump,
    .collect = collect_garbage,
    .seal = seal_heap,
    .each_cell = for_each_cell,
    .footprint = get_max_footprint,
};
