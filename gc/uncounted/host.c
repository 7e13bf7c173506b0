/* Host blocks, allocated with malloc and reported to the observer. */
#include "gc/host.h"

#include "gc/library_cost.h"
#include "gc/pages.h"

#include <stdlib.h>
#include <string.h>

HostBlock host_blocks[HOST_MAX_BLOCKS];

static HostObserver host_observer;
static uint64_t request_count;
static uint64_t failing_request;
static uint64_t allocated_bytes, scratch_bytes;
static uint64_t watched_budget, budget_excess;

static struct {
    bool is_active;
    uint64_t peak;
    HostBlock initial_blocks[HOST_MAX_BLOCKS];
} loading;

/* Returns the block with the lowest unused id, or the empty block if all are in use. */
static Block find_unused_block(void) {
    for (uint32_t id = 1; id < HOST_MAX_BLOCKS; id++)
        if (host_blocks[id].size == 0)
            return (Block){id};
    return (Block){};
}

static void check_budget(void) {
    if (allocated_bytes > watched_budget)
        budget_excess =
            size_max(budget_excess, size_max(scratch_bytes, allocated_bytes - watched_budget));
}

static void notify_observer(Block block, BlockUse use, size_t old_size, size_t new_size) {
    if (host_observer && old_size != new_size)
        host_observer(block, use, old_size, new_size);
}

static void update_block(Block block, HostBlock changed) {
    size_t old_size = block_get_size(block);
    host_blocks[block.id] = changed;
    allocated_bytes += changed.size - old_size;
    scratch_bytes += changed.use == BLOCK_SCRATCH ? changed.size - old_size : 0;
    if (loading.is_active) {
        loading.peak = size_max(loading.peak, allocated_bytes);
        return;
    }
    check_budget();
    notify_observer(block, changed.use, old_size, changed.size);
}

void host_begin_loading(void) {
    loading.is_active = true;
    loading.peak = size_max(loading.peak, allocated_bytes);
    memcpy(loading.initial_blocks, host_blocks, sizeof host_blocks);
}

/* Decreases are reported first, so that the observer's sum never exceeds both ends. */
void host_end_loading(void) {
    loading.is_active = false;
    check_budget();
    for (Block block = {1}; block.id < HOST_MAX_BLOCKS; block.id++) {
        HostBlock initial = loading.initial_blocks[block.id];
        if (block_get_size(block) < initial.size)
            notify_observer(block, initial.use, initial.size, block_get_size(block));
    }
    for (Block block = {1}; block.id < HOST_MAX_BLOCKS; block.id++) {
        size_t initial_size = loading.initial_blocks[block.id].size;
        if (block_get_size(block) > initial_size)
            notify_observer(block, host_blocks[block.id].use, initial_size, block_get_size(block));
    }
}

bool host_is_loading(void) {
    return loading.is_active;
}

uint64_t host_get_loading_peak(void) {
    return loading.peak;
}

bool block_resize(Block *block, BlockUse use, size_t size) {
    if (size == 0) {
        block_free(block);
        return true;
    }
    Block handle = block->id ? *block : find_unused_block();
    HostBlock old = host_blocks[handle.id];
    bool grows = size > old.size;
    if (grows && (++request_count == failing_request || handle.id == 0))
        return false;

    if (use == BLOCK_ARENA && !pages_can_hold(size))
        return false;

    uint8_t *data = use == BLOCK_ARENA ? NULL : realloc(old.data, size);
    if (!data && use != BLOCK_ARENA) {
        if (grows)
            return false;
        data = old.data;
    }
    if (grows && use == BLOCK_LASTING)
        memset(data + old.size, 0, size - old.size);
    library_charge_block(use, old.size, size);
    update_block(handle, (HostBlock){data, size, use});
    *block = handle;
    return true;
}

void block_free(Block *block) {
    if (block->id == 0)
        return;
    host_replace_block(*block, (HostBlock){.use = host_blocks[block->id].use});
    *block = (Block){};
}

/* Every throw frees the scratch blocks, so the loop exits once none remains. */
void block_free_all(BlockUse use) {
    for (uint32_t id = 1; id < HOST_MAX_BLOCKS && (use != BLOCK_SCRATCH || scratch_bytes); id++)
        if (host_blocks[id].size && host_blocks[id].use == use)
            block_free(&(Block){id});
}

void host_replace_block(Block block, HostBlock replacement) {
    free(block_data(block));
    update_block(block, replacement);
}

void *host_realloc_unmeasured(void *data, size_t size) {
    data = realloc(data, size_max(size, 1));
    if (!data)
        abort();
    return data;
}

void host_observe(HostObserver observer) {
    host_observer = observer;
}

void host_watch_budget(uint64_t budget) {
    watched_budget = budget;
    budget_excess = 0;
}

uint64_t host_get_budget_excess(void) {
    return budget_excess;
}

void host_inject_failure(uint64_t nth) {
    failing_request = request_count + nth;
}

uint64_t host_get_request_count(void) {
    return request_count;
}
