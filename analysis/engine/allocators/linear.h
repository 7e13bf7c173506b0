/* Models of a linear memory that grows in pages and never shrinks, as WebAssembly's does, under the
 * two allocators that djs has used. They assign addresses and store no data. Each is empty when
 * zeroed.
 */
#pragma once

#include "analysis/engine/allocators/spans.h"

enum { LINEAR_PAGE = 64 * KIB };

/* Allocates runs of whole pages. */
typedef struct {
    FreeSpans free;
    uint64_t size;
} PageManager;

Span page_run_allocate(PageManager *memory, uint64_t size);

/* The placement rules of dlmalloc on wasm32. A span is a chunk, with its overhead. */
typedef struct {
    FreeSpans free;
    Span top;
} Dlmalloc;

Span dlmalloc_allocate(Dlmalloc *state, PageManager *memory, uint64_t size);
bool dlmalloc_resize_in_place(Dlmalloc *state, Span *chunk, uint64_t size);
void dlmalloc_free(Dlmalloc *state, Span chunk);

typedef struct {
    bool uses_page_runs; /* for large blocks; otherwise dlmalloc serves every size */
    PageManager memory;
    Dlmalloc dlmalloc;
} LinearAllocator;

typedef struct {
    Span span;
    bool is_run;
} LinearBlock;

/* As realloc: a zeroed block is new, and a size of 0 frees it. */
void linear_resize(LinearAllocator *allocator, LinearBlock *block, uint64_t size);
