/* Host blocks: all memory that the VM and a strategy allocate, including the arena. Each request is
 * reported to an observer, which measures peaks, and any request may fail.
 *
 * This file's code is not counted. */
#pragma once

#include "gc/base.h"

/* A block's handle. It is not a pointer, so it stays valid in a strategy's state across a snapshot.
 * The zero Block is empty, and resizing it allocates a new block. */
typedef struct {
    uint32_t id;
} Block;

typedef enum {
    BLOCK_ARENA,   /* the arena or a to-space: charged here, but mapped by gc/arena.h */
    BLOCK_LASTING, /* a strategy's side table: starts zeroed; saved, restored and hashed */
    BLOCK_SCRATCH, /* uninitialised; freed before the next safepoint */
} BlockUse;

typedef struct {
    void *data;
    size_t size;
    BlockUse use;
} HostBlock;

enum { HOST_MAX_BLOCKS = 1024 };
extern HostBlock host_blocks[HOST_MAX_BLOCKS];

/* Allocates or resizes `*block` to `size` bytes, preserving its contents; its data may move.
 * Returns false, with nothing changed, if the allocation fails. Shrinking never fails. */
[[nodiscard]] bool block_resize(Block *block, BlockUse use, size_t size);

/* Leaves `*block` empty. An empty block is ignored. */
void block_free(Block *block);

void block_free_all(BlockUse use);

/* Frees the scratch blocks of an aborted step. */
ALWAYS_INLINE void block_free_all_scratch(void) {
    block_free_all(BLOCK_SCRATCH);
}

ALWAYS_INLINE void *block_data(Block block) {
    return host_blocks[block.id].data;
}

ALWAYS_INLINE size_t block_get_size(Block block) {
    return host_blocks[block.id].size;
}

/* For restoring a snapshot: `block` takes ownership of `replacement.data`, which must come from
 * host_realloc_unmeasured(). */
void host_replace_block(Block block, HostBlock replacement);

/* realloc() for the verifier, hashes and snapshots, whose memory is not measured. It never returns
 * NULL. Release the result with free(). */
void *host_realloc_unmeasured(void *data, size_t size);

/* Called on each resize: `old_size` is 0 for a new block and `new_size` is 0 for a freed one. */
typedef void (*HostObserver)(Block block, BlockUse use, size_t old_size, size_t new_size);
void host_observe(HostObserver observer);

/* These bracket the loading and compiling of a file, which is start-up. In between, the observer
 * and the budget see no change. At the end they see the net change of each block. */
void host_begin_loading(void);
void host_end_loading(void);
bool host_is_loading(void);

/* Returns the peak total size of all blocks during loading, including scratch blocks. */
uint64_t host_get_loading_peak(void);

/* The excess is 0 if the total size has not exceeded `budget` since host_watch_budget(). Otherwise
 * it is the scratch reserve needed: the maximum of the scratch size and the overrun while over
 * budget. */
void host_watch_budget(uint64_t budget);
uint64_t host_get_budget_excess(void);

/* Fault injection: fails the `nth` subsequent growth request, counting from 1. 0 disables it. */
void host_inject_failure(uint64_t nth);

/* Returns the number of growth requests so far. */
uint64_t host_get_request_count(void);
