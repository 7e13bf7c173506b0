/* Initialises and destroys the heap. */
#include "gc/heap_lifecycle.h"

#include "gc/arena.h"
#include "gc/bytes.h"
#include "gc/parts/bump_space.h"
#include "gc/pause.h"
#include "gc/refill.h"

/* Returns the maximum arena size for which the strategy's footprint fits in `budget`. */
static uint64_t find_max_cap(uint64_t budget) {
    uint64_t cap = 0;
    for (uint64_t step = HEAP_MAX_CAP; step >= CELL_ALIGNMENT; step /= 2)
        if (cap + step <= HEAP_MAX_CAP &&
            heap.strategy->footprint(cap + step) + heap.strategy->state_size <= budget)
            cap += step;
    return cap;
}

static HeapStatus init_heap(const HeapConfig *config, Image image) {
    const Strategy *strategy = heap.strategy;
    if (!block_resize(&heap.state_block, BLOCK_LASTING, strategy->state_size))
        return HEAP_HOST_REFUSED;
    heap.strategy_state = block_data(heap.state_block);
    spec_apply(&config->spec);

    uint64_t cap = config->cap ? config->cap : config->budget ? HEAP_MAX_CAP : HEAP_DEFAULT_CAP;
    arena_set_cap(config->budget ? size_min(cap, find_max_cap(config->budget)) : cap);
    uint32_t live = (uint32_t)size_min(config->initial_live_bytes, heap.arena.limit) ?: image.size;
    sizing_update((Survivors){.live = live});
    HeapStatus status = arena_init(image.size);
    if (status != HEAP_OK)
        return status;
    bytes_copy(heap.base, image.bytes, image.size);
    status = strategy->start(image.size);
    barrier_install(strategy->notify);
    return status;
}

HeapStatus heap_open(const HeapConfig *config, Image image) {
    assert(!heap.strategy);
    heap = (Heap){.strategy = config->spec.strategy,
                  .barrier.kind = (uint8_t)config->spec.strategy->barrier,
                  .counters.live_bytes = image.size,
                  .abort_step = heap.abort_step,
                  .may_move = config->spec.strategy->moves,
                  .checks = config->checks};
    sizing = (Sizing){.fixed_budget = config->budget != 0, .sealed_bytes = image.size};
    refill_set_contiguous(heap.strategy->refill == bump_space_refill);
    heap_start_countdown(config->stress);
    HeapStatus status = init_heap(config, image);
    if (status == HEAP_OK)
        pause_set_verification(config->verify);
    else
        heap_close();
    return status;
}

void heap_close(void) {
    pause_reset();
    arena_destroy();
    block_free_all(BLOCK_LASTING);
    block_free_all_scratch();
    heap = (Heap){.abort_step = heap.abort_step};
}
