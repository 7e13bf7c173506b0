/* The cumulative library charge, and the cost of host blocks, which also applies to collectors. */
#include "gc/library_cost.h"

#include "gc/phase.h"

uint64_t library_instructions;

/* malloc() and free() are quickest for the sizes in their thread cache. */
enum { MAX_CACHED_SIZE = 1032 };

void library_charge_block(BlockUse use, size_t old_size, size_t new_size) {
    /* Growing the arena or a barrier's log is amortised to almost nothing, and charging for it
     * would make the program's charges depend on the strategy. */
    if (use != BLOCK_SCRATCH && phase_get_current() < PHASE_FIRST_COLLECTOR)
        return;
    if (use == BLOCK_ARENA) {
        library_instructions += 190;
        return;
    }
    library_instructions += old_size ? 330 : new_size <= MAX_CACHED_SIZE ? 360 : 560;
    /* Copying and clearing are charged as vector loops, even where libc uses one rep instruction or
     * extends the block in place. */
    if (new_size > old_size)
        library_instructions += (use == BLOCK_LASTING ? new_size : old_size) / 16;
}
