/* Emits one function's instructions, constants, exception handlers and source positions, and
 * creates its Code cell.
 *
 * Registers form a stack. Writing register `top` allocates it, so every register below `top` is
 * initialized, and `top` is each instruction's `live`. */
#pragma once

#include "vm/bytecode.h"
#include "vm/compiler/variable.h"

/* A jump target. A zero-initialized Label is unbound and unused. */
typedef struct {
    /* The target offset if bound; otherwise the end offset of the last jump to it, or 0. */
    uint32_t offset;
    Register live; /* the minimum `top` over all jumps to the label */
    bool is_bound;
} Label;

typedef struct Capture {
    Variable *variable;
    struct Capture *next;
    /* The previous values of `variable->captured_by` and `variable->capture_index`. */
    const FunctionInfo *captured_by;
    uint16_t capture_index;
} Capture;

typedef struct {
    Compilation *compilation;
    FunctionInfo *function;
    uint32_t buffer_starts[BUFFER_COUNT];
    Register top, frame_size;
    bool is_reachable;      /* no code is emitted while this is false */
    uint32_t last_move_end; /* the end offset of a move that can merge with the next move, or 0 */
    uint32_t position_offset, position_line;
    Capture *captures; /* in reverse order of creation */
    uint16_t capture_count;
    struct ControlScope *control;
    Label *short_circuit;                    /* the exit label of the innermost optional chain */
    Register completion, coroutine, promise; /* each is 0 if the function has no such register */
} Emitter;

void emitter_init(Emitter *emitter, Compilation *compilation, FunctionInfo *function);

/* Creates the Code cell. The caller sets its capture sources and function metadata. */
Code *emitter_finish(Emitter *emitter);

/* Evaluating the operand expressions must not emit instructions. */
#define EMIT(emitter, name, ...)                                                                   \
    emit_instruction(emitter, &(Op_##name){.opcode = OP_##name, __VA_ARGS__}, sizeof(Op_##name))
#define EMIT_JUMP(emitter, label, name, ...)                                                       \
    emit_jump(emitter, label, &(Op_##name){.opcode = OP_##name, __VA_ARGS__}, sizeof(Op_##name))

/* Emits the opcode `code`, which has the same operand layout as the opcode `layout`. */
#define EMIT_WITH_LAYOUT(emitter, layout, code, ...)                                               \
    emit_instruction(emitter, &(Op_##layout){.opcode = (uint16_t)(code), __VA_ARGS__},             \
                     sizeof(Op_##layout))
#define EMIT_JUMP_WITH_LAYOUT(emitter, label, layout, code, ...)                                   \
    emit_jump(emitter, label, &(Op_##layout){.opcode = (uint16_t)(code), __VA_ARGS__},             \
              sizeof(Op_##layout))

void emit_instruction(Emitter *emitter, void *instruction, uint32_t size);
void emit_jump(Emitter *emitter, Label *label, void *instruction, uint32_t size);

/* Adds `value` to the constant pool, and returns the next instruction's CONSTANT operand for it. */
int32_t emit_constant(Emitter *emitter, Value value);

/* Maps subsequent instructions to the source `offset`. */
void emit_position(Emitter *emitter, uint32_t offset);

/* Maps the next call instruction to the source `offset`. `callee` is the source range of the
 * callee's name, and may be empty. */
void emit_call_position(Emitter *emitter, uint32_t offset, SourceRange callee);

void emit_move(Emitter *emitter, Register result, Register operand);
void emit_value(Emitter *emitter, Register result, Value value);
void emit_goto(Emitter *emitter, Label *label);
void emit_throw(Emitter *emitter, ErrorType type, Value message);

/* The emit_push_ functions return the first register that they allocate. */
Register emit_push_register(Emitter *emitter, Register operand);
Register emit_push_value(Emitter *emitter, Value value);
Register emit_push_undefined(Emitter *emitter, uint32_t count);

/* Frees the registers at and above `top`. */
ALWAYS_INLINE void emit_release_registers(Emitter *emitter, Register top) {
    assert(top <= emitter->top);
    emitter->top = top;
}

/* Sets `emitter->top` without emitting code, for registers that the caller or an incoming jump has
 * written, or in unreachable code. */
void emit_set_top(Emitter *emitter, uint32_t top);

void label_bind(Emitter *emitter, Label *label);

/* Binds a `label` that only backward jumps target. `is_reachable` is whether those jumps are
 * reachable. */
void label_bind_loop_header(Emitter *emitter, Label *label, bool is_reachable);

ALWAYS_INLINE bool label_is_used(const Label *label) {
    return label->offset != 0;
}

/* Returns the offset of the next instruction, for use as the start or end of a handler range. */
uint32_t emit_handler_boundary(Emitter *emitter);

/* Registers the next instruction as the exception handler for [start, end). Inner handlers must be
 * registered first. */
void emit_handler(Emitter *emitter, uint32_t start, uint32_t end, Register exception);

/* Rewrites the first opcode of each FUSED_PAIRS pair in [start, end) to its superinstruction. */
void fuse_pairs(uint8_t *start, const uint8_t *end);
