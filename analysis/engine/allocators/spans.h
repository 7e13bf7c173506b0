/* Address ranges, and a sorted list of free ones in which adjacent ranges are merged. */
#pragma once

#include "gc/base.h"

typedef struct {
    uint64_t start, end;
} Span;

typedef struct {
    Span *items;
    size_t count;
} FreeSpans;

ALWAYS_INLINE uint64_t span_get_size(Span span) {
    return span.end - span.start;
}

/* An empty span is ignored. */
void spans_add(FreeSpans *spans, Span span);

/* These return NULL if no span matches. Among equally good fits, the lowest address wins. */
Span *spans_find_best_fit(FreeSpans *spans, uint64_t size);
Span *spans_find_by_start(FreeSpans *spans, uint64_t address);
Span *spans_find_by_end(FreeSpans *spans, uint64_t address);

/* Removes the first `size` bytes of `source`, which is in `spans`, and returns them. */
Span spans_take(FreeSpans *spans, Span *source, uint64_t size);
