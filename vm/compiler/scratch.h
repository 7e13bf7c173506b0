/* The compiler's allocator: a bump allocator over scratch blocks, which are freed together.
 *
 * If a host allocation fails, the step is aborted and the VM frees all scratch blocks, so no data
 * that outlives a compilation may point into them. */
#pragma once

#include "gc/host.h"

/* A zero-initialized Scratch is empty. */
typedef struct {
    char *cursor;
    size_t free_bytes;
    size_t total_bytes; /* the sum of all chunk sizes */
    struct ScratchChunk *last_chunk;
} Scratch;

void scratch_add_chunk(Scratch *scratch, size_t size);

/* Allocates `size` zeroed, pointer-aligned bytes, which never move. */
ALWAYS_INLINE void *scratch_alloc(Scratch *scratch, size_t size) {
    size = size_round_up(size, sizeof(void *));
    if (UNLIKELY(size > scratch->free_bytes))
        scratch_add_chunk(scratch, size);
    char *start = scratch->cursor;
    scratch->cursor += size;
    scratch->free_bytes -= size;
    return start;
}

#define SCRATCH_NEW(scratch, Type) ((Type *)scratch_alloc(scratch, sizeof(Type)))

void scratch_free(Scratch *scratch);

/* Grows `*block` to at least `size` bytes, preserving its contents, and returns its data. The
 * caller frees the block. */
void *scratch_reserve(Block *block, size_t size);
