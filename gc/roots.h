/* Scheduling that accounts for the size of the root set.
 *
 * Every pause converts the whole stack to offsets, and every collection scans it. If pauses came at
 * fixed intervals, a deep recursion would cost depth x allocation. So a strategy passes each fixed
 * interval through roots_scale_interval(), which keeps the stack's cost per byte constant. A
 * threshold needs no scaling, because the live size includes the stack. */
#pragma once

#include "gc/barrier.h"

enum { INTERVAL_BYTES_PER_STACK_BYTE = 4, STACK_FRAME_BYTES = 16 };

/* `bytes` is a nursery size or a slice size. Returns it, or a multiple of the stack's used size if
 * that is larger. Call from `collect` only: elsewhere the stack's recorded size is stale. */
ALWAYS_INLINE uint32_t roots_scale_interval(uint32_t bytes) {
    if (slot_is_null(heap_roots()->stack))
        return bytes;
    const Stack *stack = slot_get_cell(heap_roots()->stack);
    size_t stack_bytes = stack->top * sizeof(ValueSlot) + (size_t)stack->depth * STACK_FRAME_BYTES;
    return (uint32_t)size_max(bytes, INTERVAL_BYTES_PER_STACK_BYTE * stack_bytes);
}
