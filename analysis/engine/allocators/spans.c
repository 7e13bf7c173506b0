/* The free list of the allocator models. A run has few blocks, so a linear search suffices. */
#include "analysis/engine/allocators/spans.h"

#include "analysis/support/memory.h"
#include <string.h>

static Span *get_list_end(FreeSpans *spans) {
    return spans->count ? spans->items + spans->count : spans->items;
}

Span *spans_find_best_fit(FreeSpans *spans, uint64_t size) {
    Span *best = NULL;
    for (Span *span = spans->items; span != get_list_end(spans); span++)
        if (span_get_size(*span) >= size && (!best || span_get_size(*span) < span_get_size(*best)))
            best = span;
    return best;
}

Span *spans_find_by_start(FreeSpans *spans, uint64_t address) {
    for (Span *span = spans->items; span != get_list_end(spans); span++)
        if (span->start == address)
            return span;
    return NULL;
}

Span *spans_find_by_end(FreeSpans *spans, uint64_t address) {
    for (Span *span = spans->items; span != get_list_end(spans); span++)
        if (span->end == address)
            return span;
    return NULL;
}

Span spans_take(FreeSpans *spans, Span *source, uint64_t size) {
    Span taken = {source->start, source->start + size};
    source->start = taken.end;
    if (span_get_size(*source) == 0) {
        spans->count--;
        memmove(source, source + 1, (size_t)(get_list_end(spans) - source) * sizeof *source);
    }
    return taken;
}

void spans_add(FreeSpans *spans, Span span) {
    if (span_get_size(span) == 0)
        return;
    Span *neighbour = spans_find_by_start(spans, span.end);
    if (neighbour)
        span.end = spans_take(spans, neighbour, span_get_size(*neighbour)).end;
    neighbour = spans_find_by_end(spans, span.start);
    if (neighbour) {
        neighbour->end = span.end;
        return;
    }
    spans->items = array_reserve_next(spans->items, spans->count, sizeof span);
    size_t index = spans->count++;
    for (; index > 0 && spans->items[index - 1].start > span.start; index--)
        spans->items[index] = spans->items[index - 1];
    spans->items[index] = span;
}
