/* A model of dlmalloc's chunk placement. Its bins are modelled as an exact best fit.
 *
 * Two of its rules make growing blocks costly: it grows memory by the full size of a request
 * regardless of the top chunk's size, and it never grows memory to extend a chunk in place. */
#include "analysis/engine/allocators/linear.h"

enum { ALIGNMENT = 8, OVERHEAD = 4, MIN_CHUNK_SIZE = 16, SEGMENT_FOOT = 40 };

static uint64_t get_chunk_size(uint64_t size) {
    return size_max(size_round_up(size + OVERHEAD, ALIGNMENT), MIN_CHUNK_SIZE);
}

/* A remainder below MIN_CHUNK_SIZE is included in the result. */
static Span take_free_chunk(Dlmalloc *state, Span *chunk, uint64_t size) {
    uint64_t available_size = span_get_size(*chunk);
    return spans_take(&state->free, chunk,
                      available_size - size < MIN_CHUNK_SIZE ? available_size : size);
}

static void grow_top(Dlmalloc *state, PageManager *memory, uint64_t size) {
    Span segment = page_run_allocate(memory, size + SEGMENT_FOOT + ALIGNMENT);
    if (segment.start != state->top.end + SEGMENT_FOOT) {
        spans_add(&state->free, state->top);
        state->top.start = segment.start;
    }
    state->top.end = segment.end - SEGMENT_FOOT;
}

Span dlmalloc_allocate(Dlmalloc *state, PageManager *memory, uint64_t size) {
    size = get_chunk_size(size);
    Span *fit = spans_find_best_fit(&state->free, size);
    if (fit)
        return take_free_chunk(state, fit, size);
    if (size >= span_get_size(state->top))
        grow_top(state, memory, size);
    state->top.start += size;
    return (Span){state->top.start - size, state->top.start};
}

void dlmalloc_free(Dlmalloc *state, Span chunk) {
    spans_add(&state->free, chunk);
    Span *below_top = spans_find_by_end(&state->free, state->top.start);
    if (below_top)
        state->top.start = spans_take(&state->free, below_top, span_get_size(*below_top)).start;
}

bool dlmalloc_resize_in_place(Dlmalloc *state, Span *chunk, uint64_t size) {
    uint64_t end = chunk->start + get_chunk_size(size);
    Span *next = spans_find_by_start(&state->free, chunk->end);
    if (end + MIN_CHUNK_SIZE <= chunk->end) {
        dlmalloc_free(state, (Span){end, chunk->end});
        chunk->end = end;
    } else if (end > chunk->end) {
        if (chunk->end == state->top.start && end < state->top.end)
            chunk->end = state->top.start = end;
        else if (next && end <= next->end)
            chunk->end = take_free_chunk(state, next, end - chunk->end).end;
        else
            return false;
    }
    return true;
}
