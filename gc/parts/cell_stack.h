/* A stack of cell references in a host block. It grows on demand up to a limit, so its user must
 * handle overflow. */
#pragma once

#include "gc/heap.h"

/* The capacity of a mark stack if `heap.checks.tiny_mark_stack` is set. */
enum { TINY_STACK_CAPACITY = 4 };

/* It has no pointers, so one with a BLOCK_LASTING block may be part of a strategy's state. */
typedef struct {
    Block block;
    uint32_t count;
    uint32_t capacity;
    uint32_t limit;
} CellStack;

/* Allocates a stack for tracing `span` bytes of cells. Returns false if the allocation fails. */
bool cell_stack_open(CellStack *stack, BlockUse use, uint64_t span);
void cell_stack_close(CellStack *stack);

/* Returns false if the stack is at its limit or the allocation fails. */
bool cell_stack_grow(CellStack *stack);

/* Returns the maximum size in bytes of a stack for `span`. */
uint64_t cell_stack_footprint(uint64_t span);

/* The result is valid until the stack grows. */
ALWAYS_INLINE Ref *cell_stack_cells(const CellStack *stack) {
    return block_data(stack->block);
}

/* Returns false on overflow. */
ALWAYS_INLINE bool cell_stack_push(CellStack *stack, Ref cell) {
    if (UNLIKELY(stack->count == stack->capacity) && !cell_stack_grow(stack))
        return false;
    cell_stack_cells(stack)[stack->count++] = cell;
    return true;
}

ALWAYS_INLINE Ref cell_stack_pop(CellStack *stack) {
    return cell_stack_cells(stack)[--stack->count];
}

/* A stack's top for a hot loop: as part of a local variable, it stays in registers. */
typedef struct {
    Ref *bottom, *top, *limit;
} StackCursor;

ALWAYS_INLINE StackCursor stack_cursor_load(const CellStack *stack) {
    Ref *bottom = cell_stack_cells(stack);
    return (StackCursor){bottom, bottom + stack->count, bottom + stack->capacity};
}

ALWAYS_INLINE void stack_cursor_save(StackCursor cursor, CellStack *stack) {
    stack->count = (uint32_t)(cursor.top - cursor.bottom);
}

ALWAYS_INLINE bool stack_cursor_has_cells(StackCursor cursor) {
    return cursor.top != cursor.bottom;
}

/* cell_stack_push() for a stack that a cursor has filled. */
COLD bool cell_stack_push_on_full(CellStack *stack, Ref cell);

/* Returns false on overflow. */
ALWAYS_INLINE bool stack_cursor_push(StackCursor *cursor, CellStack *stack, Ref cell) {
    if (LIKELY(cursor->top != cursor->limit)) {
        *cursor->top++ = cell;
        return true;
    }
    bool is_pushed = cell_stack_push_on_full(stack, cell);
    *cursor = stack_cursor_load(stack);
    return is_pushed;
}
