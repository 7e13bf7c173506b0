/* Each new chunk grows the total size by a sixteenth, which bounds the unused memory and keeps the
 * block count under 250 for the largest source. */
#include "vm/compiler/scratch.h"

#include "gc/bytes.h"
#include "vm/runtime/error.h"

enum { MIN_CHUNK_SIZE = 4 * KIB, MIN_ARRAY_SIZE = 128 };

typedef struct ScratchChunk {
    struct ScratchChunk *previous;
    Block block;
} ScratchChunk;

void *scratch_reserve(Block *block, size_t size) {
    size_t capacity = block_get_size(*block);
    return size <= capacity
               ? block_data(*block)
               : scratch_resize(block, size_max(size, size_max(2 * capacity, MIN_ARRAY_SIZE)));
}

void scratch_add_chunk(Scratch *scratch, size_t size) {
    size_t free_bytes = size_round_up(size_max(size, scratch->total_bytes / 16), MIN_CHUNK_SIZE);
    Block block = {};
    ScratchChunk *chunk = scratch_reserve(&block, sizeof *chunk + free_bytes);
    *chunk = (ScratchChunk){scratch->last_chunk, block};
    *scratch = (Scratch){(char *)(chunk + 1), free_bytes, scratch->total_bytes + free_bytes, chunk};
    bytes_fill(scratch->cursor, 0, free_bytes);
}

void scratch_free(Scratch *scratch) {
    for (ScratchChunk *chunk = scratch->last_chunk; chunk;) {
        Block block = chunk->block;
        chunk = chunk->previous;
        block_free(&block);
    }
    *scratch = (Scratch){};
}
