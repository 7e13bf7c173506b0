/* Sweeping a marked range into holes, and allocating in them. */
#include "gc/parts/holes.h"

#include "gc/arena.h"
#include "gc/parts/free_cells.h"
#include "gc/phase.h"
#include "gc/refill.h"

enum {
    /* Any small cell fits a hole. */
    MIN_HOLE_SIZE = 2 * SMALL_CELL_MAX,
    /* 1/N of the dead bytes may lie outside empty words of the bitmap. */
    UNUSABLE_DIVISOR = 4,
    /* The top may pass the threshold by 1/N of it. */
    OVERFLOW_DIVISOR = 32,
};

/* The free cell that starts a hole. It is never allocated over, so the list stays valid. */
typedef struct __attribute__((may_alias)) {
    Cell header;
    Ref next;
    uint32_t end;
} Hole;

ALWAYS_INLINE Bump get_free_range(Ref hole) {
    return (Bump){hole.offset + sizeof(Hole), ((const Hole *)cell_at(hole))->end};
}

ALWAYS_INLINE bool can_hold(Bump bump, uint32_t size) {
    return size <= bump.limit - bump.cursor;
}

bool holes_is_past_threshold(uint32_t length) {
    return length > (uint64_t)heap.threshold + heap.threshold / OVERFLOW_DIVISOR;
}

bool holes_is_collection_due(const HoleAllocator *holes) {
    return holes->top ? holes_is_past_threshold(holes->top) : bump_space_length() >= heap.threshold;
}

void holes_end_allocation(HoleAllocator *holes) {
    Bump *bump = &heap.bumps[0];
    if (holes->top == 0)
        return;
    free_cell_write(bump->cursor, bump->limit);
    bump_grant(bump, holes->top, holes->top);
    holes->top = 0;
    refill_set_contiguous(true);
}

static HeapStatus allocate_at_top(HoleAllocator *holes, Bump *bump, uint32_t size) {
    HeapStatus status = arena_reach((uint64_t)holes->top + size);
    if (status != HEAP_OK)
        return status;
    if (bump->cursor < bump->limit)
        holes->remainder = *bump;
    free_cell_write(bump->cursor, bump->limit);
    bump_grant(bump, holes->top, holes->top + size);
    holes->top += size;
    if (holes_is_past_threshold(holes->top))
        heap_request_stop();
    return HEAP_OK;
}

HeapStatus holes_refill(HoleAllocator *holes, Bump *bump, uint32_t size) {
    if (holes->top == 0)
        return bump_space_refill(bump, size);
    Bump range = holes->remainder;
    if (!can_hold(range, size)) {
        if (ref_is_null(holes->next)) {
            holes_end_allocation(holes);
            return bump_space_refill(bump, size);
        }
        if (!can_hold(range = get_free_range(holes->next), size))
            return allocate_at_top(holes, bump, size);
        holes->next = ((const Hole *)cell_at(holes->next))->next;
    }
    free_cell_write(bump->cursor, bump->limit);
    bump_grant(bump, range.cursor, range.limit);
    holes->remainder = (Bump){};
    return HEAP_OK;
}

void holes_for_each_cell(const HoleAllocator *holes, CellVisitor visit, void *context) {
    uint32_t end = holes->top ? holes->top : bump_space_length();
    cells_walk(0, end, sizeof(Cell), heap.bumps, 1, visit, context);
}

uint32_t holes_count_surviving_bytes(const HoleAllocator *holes, const Slider *slider) {
    uint32_t bytes = 0;
    for (Ref ref = holes->first; !ref_is_null(ref);) {
        const Hole *hole = cell_at(ref);
        bytes += slider_forward_boundary(slider, hole->end) -
                 slider_forward_boundary(slider, ref.offset);
        ref = hole->next;
    }
    return bytes;
}

bool holes_are_usable(const Slider *slider) {
    const LiveMap *live = &slider->marker.live;
    size_t dead = live->to - slider->end, empty_word_count = 0;
    for (size_t index = live_get_word_index(slider->first_gap);
         index < live_get_word_index(live->to); index++)
        empty_word_count += live->words[index] == 0;
    return empty_word_count * LIVE_WORD_SPAN >= dead - dead / UNUSABLE_DIVISOR;
}

/* Frees the gaps that end in [from, to), and returns where the last run of survivors ends.
 * HoleAllocator are listed at `link`, unless that is NULL. */
static uint32_t sweep_range(const Slider *slider, uint32_t from, uint32_t to, Ref *link) {
    phase_enter(PHASE_SWEEP);
    size_t gap = size_max(from, slider->first_gap);
    LiveRuns runs = live_runs_create(&slider->marker.live, (uint32_t)gap);
    for (size_t run; (run = live_runs_next(&runs)) < to; gap = live_runs_next(&runs)) {
        arena_note_free((uint32_t)gap, (uint32_t)run);
        if (run - gap >= MIN_HOLE_SIZE && link) {
            Hole *hole = cell_at(*link = (Ref){(uint32_t)gap});
            *hole = (Hole){{.kind = CELL_FREE, .size = sizeof *hole}, .end = (uint32_t)run};
            link = &hole->next;
            gap += sizeof *hole;
        }
        free_cell_write(gap, run);
    }
    return (uint32_t)gap;
}

void holes_free_gaps(const Slider *slider, uint32_t from, uint32_t to) {
    if (size_max(from, slider->first_gap) < to)
        free_cell_write(sweep_range(slider, from, to, NULL), to);
}

void holes_sweep(HoleAllocator *holes, Slider *slider, uint32_t from, bool reuses_holes) {
    uint32_t to = slider->marker.live.to;
    slider_cancel(slider, from, sweep_range(slider, from, to, reuses_holes ? &holes->first : NULL));
}

void holes_begin_allocation(HoleAllocator *holes) {
    refill_set_contiguous(ref_is_null(holes->first));
    if (ref_is_null(holes->first))
        return;
    *holes = (HoleAllocator){bump_space_length(), holes->first, .next = holes->first};
    bump_grant(&heap.bumps[0], holes->top, holes->top);
}
