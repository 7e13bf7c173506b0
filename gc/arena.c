/* The arena's capacity, its cap and the reserve below the cap. */
#include "gc/arena.h"

#include "gc/pages.h"
#include "gc/sizing.h"

/* Low enough that any offset can be rounded up to a strategy's block size within 32 bits. */
#define MAX_ARENA_SIZE (UINT64_C(4) * GIB - MIB)

/* While a file is loaded, the capacity is at most the requested size rounded up to this unit. The
 * capacity after start-up then depends on the file's size, not on the growth rule's steps. */
enum { LOADING_GROWTH_UNIT = 64 * KIB };

/* The address reservation of the spare arena. It contains no cells between collections. */
static uint8_t *spare_base;

static uint32_t get_reserve_size(void) {
    return (uint32_t)size_min(heap.arena.cap / 32, MIB);
}

static bool resize_arena(uint32_t capacity) {
    if (capacity == heap.arena.capacity)
        return true;
    if (!block_resize(&heap.arena.block, BLOCK_ARENA, capacity))
        return false;
    pages_decommit(heap.base, capacity, heap.arena.capacity);
    heap.arena.capacity = capacity;
    return true;
}

ALWAYS_INLINE HeapStatus ensure_capacity(uint64_t end, GrowthCause cause) {
    if (end > heap.arena.limit)
        return HEAP_AT_CAP;
    if (end <= heap.arena.capacity)
        return HEAP_OK;
    uint64_t capacity = sizing_get_grown_capacity(heap.arena.capacity, (uint32_t)end, cause);
    if (host_is_loading())
        capacity = size_min(capacity, size_round_up(end, LOADING_GROWTH_UNIT));
    return resize_arena((uint32_t)size_min(capacity, heap.arena.limit)) ? HEAP_OK
                                                                        : HEAP_HOST_REFUSED;
}

HeapStatus arena_reach(uint64_t end) {
    return ensure_capacity(end, GROWTH_FOR_OVERSHOOT);
}

HeapStatus arena_ensure_pages(uint64_t end) {
    return ensure_capacity(end, GROWTH_FOR_PAGES);
}

void arena_resize_after_collection(uint32_t length) {
    resize_arena(sizing_get_retained_capacity(heap.arena.capacity, length));
    /* This capacity is speculative, so an allocation failure is ignored. */
    uint64_t target_capacity = size_min(sizing_get_capacity_after_collection(), heap.arena.limit);
    if (target_capacity > heap.arena.capacity)
        resize_arena((uint32_t)target_capacity);
}

uint8_t *arena_flip(Block *spare, uint32_t size) {
    if (!spare_base)
        spare_base = pages_reserve();
    if (!spare_base || !block_resize(spare, BLOCK_ARENA, size_max(size, block_get_size(*spare))))
        return NULL;
    uint8_t *old_base = heap.base;
    Block old_block = heap.arena.block;
    heap.base = spare_base;
    heap.arena.block = *spare;
    heap.arena.capacity = (uint32_t)block_get_size(*spare);
    spare_base = old_base;
    *spare = old_block;
    return old_base;
}

void arena_free_spare(Block *spare) {
    pages_decommit(spare_base, 0, block_get_size(*spare));
    block_free(spare);
}

void arena_set_cap(uint64_t cap) {
    heap.arena.cap = (uint32_t)size_min(cap, MAX_ARENA_SIZE);
    heap.arena.limit = heap.arena.cap - get_reserve_size();
}

HeapStatus arena_init(uint32_t length) {
    if (length > heap.arena.limit)
        return HEAP_AT_CAP;
    heap.base = pages_reserve();
    uint64_t target_capacity = size_min(sizing_get_initial_capacity(), heap.arena.limit);
    return heap.base && resize_arena((uint32_t)size_max(length, target_capacity))
               ? HEAP_OK
               : HEAP_HOST_REFUSED;
}

void arena_destroy(void) {
    pages_release(heap.base);
    pages_release(spare_base);
    spare_base = NULL;
    block_free_all(BLOCK_ARENA);
}

void heap_enable_reserve(void) {
    heap.counters.reserve_openings++;
    heap.arena.limit = heap.arena.cap;
}

void arena_update_reserve(uint32_t live) {
    if (live <= heap.arena.cap - 2 * get_reserve_size())
        heap.arena.limit = heap.arena.cap - get_reserve_size();
}

bool arena_replace(const uint8_t *bytes, size_t size) {
    uint8_t *base = pages_reserve();
    if (!base)
        return false;
    bytes_copy(base, bytes, size);
    pages_release(heap.base);
    heap.base = base;
    return true;
}
