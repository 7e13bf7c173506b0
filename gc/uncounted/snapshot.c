/* Snapshots: byte copies of the arena, the heap's state and the strategy's blocks.
 *
 * A restore preserves every block's id and size, so it changes none of a run's metrics. Only the
 * addresses change. */
#include <stdlib.h>
#include <string.h>

#include "gc/arena.h"
#include "gc/concurrent.h"
#include "gc/heap_lifecycle.h"
#include "gc/phase.h"

struct Snapshot {
    Heap heap;
    Sizing sizing;
    uint8_t *arena;
    HostBlock blocks[HOST_MAX_BLOCKS];
};

static void *duplicate_bytes(const void *bytes, size_t size) {
    return memcpy(host_realloc_unmeasured(NULL, size), bytes, size);
}

static bool is_heap_block(HostBlock block) {
    return block.size > 0 && block.use != BLOCK_SCRATCH;
}

Snapshot *heap_save(void) {
    Phase outer = phase_enter(PHASE_UNMEASURED);
    concurrent_join();
    Snapshot *snapshot = host_realloc_unmeasured(NULL, sizeof *snapshot);
    *snapshot = (Snapshot){heap, sizing, .arena = duplicate_bytes(heap.base, heap.arena.capacity)};
    for (uint32_t id = 1; id < HOST_MAX_BLOCKS; id++) {
        HostBlock block = host_blocks[id];
        if (!is_heap_block(block))
            continue;
        if (block.data)
            block.data = duplicate_bytes(block.data, block.size);
        snapshot->blocks[id] = block;
    }
    phase_enter(outer);
    return snapshot;
}

static void restore_state(const Snapshot *snapshot) {
    for (uint32_t id = 1; id < HOST_MAX_BLOCKS; id++) {
        if (is_heap_block(snapshot->blocks[id]))
            host_replace_block((Block){id}, snapshot->blocks[id]);
        else if (is_heap_block(host_blocks[id]))
            block_free(&(Block){id});
    }
    uint8_t *base = heap.base;
    heap = snapshot->heap;
    heap.base = base;
    heap.strategy_state = block_data(heap.state_block);
    barrier_refresh();
    sizing = snapshot->sizing;
}

HeapStatus heap_restore(Snapshot *snapshot) {
    assert(snapshot->heap.strategy == heap.strategy);
    Phase outer = phase_enter(PHASE_UNMEASURED);
    concurrent_join();
    bool replaced = arena_replace(snapshot->arena, snapshot->heap.arena.capacity);
    if (replaced)
        restore_state(snapshot);
    for (uint32_t id = 1; !replaced && id < HOST_MAX_BLOCKS; id++)
        free(snapshot->blocks[id].data);
    free(snapshot->arena);
    free(snapshot);
    phase_enter(outer);
    return replaced ? HEAP_OK : HEAP_HOST_REFUSED;
}
