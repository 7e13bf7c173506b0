/* The trace loop's instance for marking a range. */
#include "gc/parts/marker.h"

#include "gc/phase.h"

DEFINE_TRACE_LOOP(marking_loop, COPY_NONE);

bool marker_init(Marker *marker, uint32_t from, uint32_t to) {
    marker->work = (WorkList){.overflow = EMPTY_OFFSET_RANGE};
    if (!live_map_init(&marker->live, from, to))
        return false;
    if (!cell_stack_open(&marker->work.stack, BLOCK_SCRATCH, to - from)) {
        live_map_destroy(&marker->live);
        return false;
    }
    trace_init(&marker->trace, &marking_loop, heap.base, marker->live.words, &marker->work);
    marker->trace.min_offset = (uint32_t)size_max(from, MIN_NON_NULL_OFFSET);
    marker->trace.tracer.is_minor = from > 0;
    return true;
}

void marker_destroy(Marker *marker) {
    cell_stack_close(&marker->work.stack);
    live_map_destroy(&marker->live);
}

void marker_mark_roots(Marker *marker) {
    phase_enter(PHASE_MARK);
    live_set(marker->live.words, 0, heap_roots()->header.size);
    trace_push(&marker->trace, REF_NULL);
    marking_loop.run_strong(&marker->trace);
}

void marker_mark_slots(Marker *marker, const uint32_t *slots, size_t count) {
    phase_enter(PHASE_MARK);
    TraceCursor cursor = trace_open_cursor(&marker->trace, (TracePolicy){});
    for (size_t i = 0; i < count; i++)
        trace_visit_edge((Ref *)(cursor.base + slots[i]), &cursor);
    trace_close_cursor(&cursor);
    marking_loop.run_strong(&marker->trace);
}

void marker_finish(Marker *marker) {
    trace_finish(&marker->trace);
}

uint64_t marker_get_footprint(uint64_t span) {
    return live_map_get_word_count(0, span) * sizeof(uint64_t) + cell_stack_footprint(span) +
           ephemerons_get_footprint(span);
}
