/* The trace loop's instance for semispace copying. */
#include "gc/parts/copier.h"

#include "gc/phase.h"

DEFINE_TRACE_LOOP(copying_loop, COPY_ALL);

void copier_init(Copier *copier, const uint8_t *origin, uint32_t min_offset, uint32_t destination) {
    phase_enter(PHASE_COPY);
    Trace *trace = &copier->trace;
    trace_init(trace, &copying_loop, heap.base, NULL, NULL);
    trace->tracer.origin = origin;
    trace->tracer.is_minor = min_offset > 0;
    trace->min_offset = (uint32_t)size_max(min_offset, MIN_NON_NULL_OFFSET);
    trace->copies.cursor = trace->copies.scan = copier->start = destination;
}

void copier_copy_roots(Copier *copier, uint32_t gap) {
    Trace *trace = &copier->trace;
    assert(trace->copies.cursor == 0);
    uint32_t size = ((const Cell *)trace->tracer.origin)->size;
    bytes_copy(trace->base, trace->tracer.origin, size);
    trace->copies.cursor = size + gap;
}

void copier_copy_slots(void *copier, const uint32_t *slots, size_t count) {
    phase_enter(PHASE_COPY);
    for (size_t i = 0; i < count; i++)
        copying_loop.visit_edge(cell_at((Ref){slots[i]}), &((Copier *)copier)->trace);
}

uint32_t copier_finish(Copier *copier) {
    trace_finish(&copier->trace);
    uint32_t end = (uint32_t)copier->trace.copies.cursor;
    heap.counters.moved_bytes += end - copier->start;
    return end;
}
