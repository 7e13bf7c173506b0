/* gclab-replay: applies each AllocationEvent on standard input to every allocator model, and
 * writes the AllocatorPeaks to standard output. */
#include "analysis/engine/allocators/allocation_log.h"
#include "analysis/engine/allocators/jemalloc.h"
#include "analysis/engine/allocators/linear.h"
#include <stdio.h>

int main(void) {
    static LinearAllocator dlmalloc, pages = {.uses_page_runs = true};
    static struct {
        LinearBlock in_dlmalloc, in_pages;
        void *in_jemalloc;
    } blocks[BLOCK_ID_COUNT];

    jemalloc_model_init();
    for (AllocationEvent event; fread_unlocked(&event, sizeof event, 1, stdin) == 1;) {
        assert(event.block_id < BLOCK_ID_COUNT);
        typeof(&blocks[0]) block = &blocks[event.block_id];
        linear_resize(&dlmalloc, &block->in_dlmalloc, event.size);
        linear_resize(&pages, &block->in_pages, event.size);
        block->in_jemalloc = jemalloc_model_resize(block->in_jemalloc, event.size);
    }
    AllocatorPeaks peaks = {.dlmalloc = dlmalloc.memory.size,
                            .pages = pages.memory.size,
                            .jemalloc = jemalloc_model_get_size()};
    return ferror(stdin) || fwrite(&peaks, sizeof peaks, 1, stdout) != 1 || fflush(stdout);
}
