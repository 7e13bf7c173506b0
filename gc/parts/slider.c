/* The count, slide and update passes. */
#include "gc/parts/slider.h"

#include "gc/bytes.h"
#include "gc/parts/filler.h"
#include "gc/parts/tables.h"
#include "gc/phase.h"

/* The tables that forwarding reads, as a local variable that stays in registers. */
typedef struct {
    const uint64_t *live;
    const uint32_t *table;
} Forwarding;

ALWAYS_INLINE Forwarding get_forwarding(const Slider *slider) {
    return (Forwarding){slider->marker.live.words, slider->table};
}

ALWAYS_INLINE uint32_t count_live_bytes(uint64_t word) {
    return (uint32_t)__builtin_popcountll(word) * CELL_ALIGNMENT;
}

ALWAYS_INLINE void forward_edge(Ref *edge, void *context) {
    const Forwarding *forwarding = context;
    size_t index = live_get_word_index(edge->offset);
    uint64_t before =
        forwarding->live[index] & live_get_bits_below(live_get_position(edge->offset));
    edge->offset = forwarding->table[index] + count_live_bytes(before);
}

bool slider_open(Slider *slider, uint32_t from, uint32_t to) {
    if (!marker_init(&slider->marker, from, to))
        return false;
    slider->table_block = (Block){};
    if (!block_resize(&slider->table_block, BLOCK_SCRATCH,
                      live_map_get_word_count(from, to) * sizeof(uint32_t))) {
        marker_destroy(&slider->marker);
        return false;
    }
    slider->table = (uint32_t *)block_data(slider->table_block) - live_get_word_index(from);
    return true;
}

void slider_close(Slider *slider) {
    phase_enter(PHASE_CONTROL);
    block_free(&slider->table_block);
    marker_destroy(&slider->marker);
}

void slider_count(Slider *slider) {
    phase_enter(PHASE_COUNT);
    const LiveMap live = slider->marker.live;
    uint32_t first_movable = (uint32_t)size_max(live.from, heap_roots()->header.size);
    slider->filler_size = filler_is_required(first_movable, live.to) ? FILLER_SIZE : 0;
    slider->end = slider->first_gap =
        slider->filler_size ? first_movable : live_map_find_dead(&live, live.from);
    slider->unused_bytes = 0;
    slider->first_moved = live_map_find_live(&live, slider->first_gap);
    slider->moves = slider->filler_size || slider->first_moved < live.to;
    if (!slider->moves)
        return;
    uint32_t *table = slider->table;
    size_t index = live_get_word_index(slider->first_moved);
    uint64_t unmoved =
        live.words[index] & live_get_bits_below(live_get_position(slider->first_moved));
    uint32_t offset = slider->first_gap + slider->filler_size - count_live_bytes(unmoved);
    for (size_t last = live_get_word_index(live.to); index <= last; index++) {
        table[index] = offset;
        offset += count_live_bytes(live.words[index]);
    }
    slider->end = offset;
}

uint32_t slider_find_dense_end(const Slider *slider, uint32_t limit, uint32_t weight) {
    const LiveMap *live = &slider->marker.live;
    uint32_t end = slider->first_gap;
    int64_t gain = 0;
    for (size_t index = live_get_word_index(end); index < live_get_word_index(limit); index++) {
        gain += (int64_t)count_live_bytes(live->words[index]) * (weight + 1) -
                (int64_t)LIVE_WORD_SPAN * weight;
        if (gain > 0) {
            end = (uint32_t)(index + 1) << LIVE_WORD_SHIFT;
            gain = 0;
        }
    }
    return (uint32_t)size_min(live_map_find_dead(live, end), limit);
}

void slider_cancel(Slider *slider, uint32_t boundary, uint32_t end) {
    slider->unused_bytes =
        end - boundary - (slider->end - slider_forward_boundary(slider, boundary));
    slider->end = slider->first_gap = slider->first_moved = end;
    slider->moves = false;
}

void slider_slide(Slider *slider) {
    if (!slider->moves)
        return;
    phase_enter(PHASE_SLIDE);
    const LiveMap live = slider->marker.live;
    uint8_t *base = heap.base, *gap = base + slider->first_gap, *to = gap;
    LiveRuns runs = live_runs_create(&live, slider->first_moved);
    for (size_t run; (run = live_runs_next(&runs)) < live.to;) {
        size_t length = live_runs_next(&runs) - run;
        bytes_copy_cells(to, base + run, length);
        to += length;
    }
    heap.counters.moved_bytes += (size_t)(to - gap);
    if (slider->filler_size) {
        bytes_copy_backward(gap + slider->filler_size, gap, (size_t)(to - gap));
        filler_write(slider->first_gap);
    }
}

static void forward_weak_edge(Ref *edge, void *forwarding) {
    forward_edge(edge, forwarding);
}

void slider_update(Slider *slider) {
    if (!slider->moves)
        return;
    phase_enter(PHASE_UPDATE);
    Forwarding forwarding = get_forwarding(slider);
    ScanMemo memo = {};
    uint32_t min_offset = slider->first_gap;
    uint8_t *end = heap.base + slider->end;
    for (uint8_t *at = heap.base + slider->marker.live.from; at < end;) {
        Cell *cell = (Cell *)at;
        at += cell->size;
        __builtin_prefetch(at + PREFETCH_DISTANCE);
        cell_trace(cell, min_offset, forward_edge, &forwarding, &memo, true);
    }
    Forwarding for_tables = get_forwarding(slider);
    tables_visit_weak_edges(slider->marker.trace.tracer.is_minor, min_offset, forward_weak_edge,
                            &for_tables);
}

void slider_update_slots(const Slider *slider, const uint32_t *slots, size_t count) {
    phase_enter(PHASE_UPDATE);
    Forwarding forwarding = get_forwarding(slider);
    for (size_t i = 0; i < count; i++) {
        Ref *edge = cell_at((Ref){slots[i]});
        if (edge->offset >= slider->first_gap)
            forward_edge(edge, &forwarding);
    }
}

uint32_t slider_forward_boundary(const Slider *slider, uint32_t offset) {
    if (offset <= slider->first_gap || !slider->moves)
        return (uint32_t)size_min(offset, slider->first_gap);
    Ref boundary = {(uint32_t)size_max(offset, slider->first_moved)};
    Forwarding forwarding = get_forwarding(slider);
    forward_edge(&boundary, &forwarding);
    return boundary.offset;
}

uint64_t slider_footprint(uint64_t span) {
    return marker_get_footprint(span) + live_map_get_word_count(0, span) * sizeof(uint32_t);
}
