/* The stack's sizes are djs's: 64 KiB initially, doubling up to one entry per 64 bytes traced. The
 * initial size is smaller if the span has too few cells to fill it. */
#include "gc/parts/cell_stack.h"

enum { INITIAL_CAPACITY = 64 * KIB / sizeof(Ref), MIN_CAPACITY = 1024, BYTES_PER_ENTRY = 64 };

static bool resize_stack(CellStack *stack, BlockUse use, size_t capacity) {
    if (!block_resize(&stack->block, use, capacity * sizeof(Ref)))
        return false;
    stack->capacity = (uint32_t)capacity;
    return true;
}

uint64_t cell_stack_footprint(uint64_t span) {
    return size_max(INITIAL_CAPACITY, span / BYTES_PER_ENTRY) * sizeof(Ref);
}

bool cell_stack_open(CellStack *stack, BlockUse use, uint64_t span) {
    uint64_t limit = heap.checks.tiny_mark_stack ? TINY_STACK_CAPACITY
                                                 : cell_stack_footprint(span) / sizeof(Ref);
    *stack = (CellStack){.limit = (uint32_t)limit};
    uint64_t capacity = size_min(INITIAL_CAPACITY, size_max(span / CELL_MIN_SIZE, MIN_CAPACITY));
    return resize_stack(stack, use, size_min(capacity, limit));
}

void cell_stack_close(CellStack *stack) {
    block_free(&stack->block);
    *stack = (CellStack){};
}

bool cell_stack_grow(CellStack *stack) {
    if (stack->capacity < stack->limit &&
        resize_stack(stack, host_blocks[stack->block.id].use,
                     size_min((size_t)stack->capacity * 2, stack->limit)))
        return true;
    /* A failed allocation is not retried at every push. */
    stack->limit = stack->capacity;
    return false;
}

bool cell_stack_push_on_full(CellStack *stack, Ref cell) {
    stack->count = stack->capacity;
    return cell_stack_push(stack, cell);
}
