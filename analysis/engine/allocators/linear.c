/* The page allocator of the djs engine (its decision record D2053), and the choice between it and
 * dlmalloc. */
#include "analysis/engine/allocators/linear.h"

enum { MIN_PAGE_RUN_BLOCK = 256 * KIB, MAX_FREE_RUNS = 64 };

Span page_run_allocate(PageManager *memory, uint64_t size) {
    size = size_round_up(size, LINEAR_PAGE);
    Span *fit = spans_find_best_fit(&memory->free, size);
    if (fit)
        return spans_take(&memory->free, fit, size);
    Span *last = spans_find_by_end(&memory->free, memory->size);
    uint64_t start =
        last ? spans_take(&memory->free, last, span_get_size(*last)).start : memory->size;
    memory->size = start + size;
    return (Span){start, memory->size};
}

static void page_run_free(PageManager *memory, Span run) {
    /* The free list has a fixed capacity, and a run that does not fit in it is leaked. */
    if (memory->free.count < MAX_FREE_RUNS || spans_find_by_start(&memory->free, run.end) ||
        spans_find_by_end(&memory->free, run.start))
        spans_add(&memory->free, run);
}

static bool page_run_resize_in_place(PageManager *memory, Span *run, uint64_t size) {
    uint64_t end = run->start + size_round_up(size, LINEAR_PAGE);
    if (end <= run->end) {
        page_run_free(memory, (Span){end, run->end});
    } else {
        Span *next = spans_find_by_start(&memory->free, run->end);
        uint64_t available_end = next ? next->end : run->end;
        if (available_end < end && available_end != memory->size)
            return false;
        if (next)
            spans_take(&memory->free, next, size_min(end, available_end) - run->end);
        memory->size = size_max(memory->size, end);
    }
    run->end = end;
    return true;
}

void linear_resize(LinearAllocator *allocator, LinearBlock *block, uint64_t size) {
    LinearBlock new_block = {.is_run = allocator->uses_page_runs && size >= MIN_PAGE_RUN_BLOCK};
    if (size && span_get_size(block->span) && new_block.is_run == block->is_run &&
        (new_block.is_run ? page_run_resize_in_place(&allocator->memory, &block->span, size)
                          : dlmalloc_resize_in_place(&allocator->dlmalloc, &block->span, size)))
        return;
    if (size)
        new_block.span = new_block.is_run
                             ? page_run_allocate(&allocator->memory, size)
                             : dlmalloc_allocate(&allocator->dlmalloc, &allocator->memory, size);
    if (block->is_run)
        page_run_free(&allocator->memory, block->span);
    else
        dlmalloc_free(&allocator->dlmalloc, block->span);
    *block = new_block;
}
