/* The bytecode emitter. Constants are stored in reverse order before the first instruction, so a
 * constant's relative offset is known when it is added. */
#include "vm/compiler/generator/emitter.h"
#include "gc/bytes.h"

// clang-format off
#define OUT(name) +1
#define PAIR(name) +2
#define IN(name)
#define NUMBER(name)
#define CONSTANT(name)
#define FIELD(type, name)
#define JUMP
#define OP(name, operands) 0 operands,
/* The number of result registers of each opcode. `result` is always the first operand. */
static const uint8_t result_counts[OPCODE_COUNT] = {OPCODES(OP)};
// clang-format on

static void *buffer_extend(Emitter *emitter, BufferKind kind, uint32_t size) {
    Buffer *buffer = &emitter->compilation->buffers[kind];
    if (UNLIKELY(size > buffer->capacity - buffer->length)) {
        if (buffer->length > GIB)
            compilation_fail(emitter->compilation, emitter->function->node->start,
                             "the function is too large");
        buffer->data = scratch_reserve(&buffer->block, (size_t)buffer->length + size);
        buffer->capacity = (uint32_t)size_min(block_get_size(buffer->block), UINT32_MAX);
    }
    buffer->length += size;
    return buffer->data + buffer->length - size;
}

static uint32_t buffer_get_length(const Emitter *emitter, BufferKind kind) {
    return emitter->compilation->buffers[kind].length - emitter->buffer_starts[kind];
}

static void *buffer_get_pointer(const Emitter *emitter, BufferKind kind, uint32_t offset) {
    return emitter->compilation->buffers[kind].data + emitter->buffer_starts[kind] + offset;
}

static uint32_t get_code_offset(const Emitter *emitter) {
    return buffer_get_length(emitter, BUFFER_CODE);
}

void emitter_init(Emitter *emitter, Compilation *compilation, FunctionInfo *function) {
    *emitter = (Emitter){.compilation = compilation, .function = function, .is_reachable = true};
    for (BufferKind kind = 0; kind < BUFFER_COUNT; kind++)
        emitter->buffer_starts[kind] = compilation->buffers[kind].length;
}

void emit_set_top(Emitter *emitter, uint32_t top) {
    if (top > REGISTER_LIMIT)
        compilation_fail(emitter->compilation, emitter->function->node->start,
                         "the function has too many variables or arguments (the limit is 65000)");
    emitter->top = (Register)top;
    if (top > emitter->frame_size)
        emitter->frame_size = (Register)top;
}

void emit_instruction(Emitter *emitter, void *instruction, uint32_t size) {
    Instruction *header = instruction;
    header->live = emitter->top;
    Opcode opcode = header->opcode;
    if (result_counts[opcode]) {
        Register result = ((Op_new_coroutine *)instruction)->result;
        assert(result <= emitter->top);
        if (result + result_counts[opcode] > emitter->top)
            emit_set_top(emitter, result + result_counts[opcode]);
    }
    if (!emitter->is_reachable)
        return;
    bytes_copy(buffer_extend(emitter, BUFFER_CODE, size), instruction, size);
    emitter->is_reachable =
        opcode != OP_jump && (opcode < OP_return_value || opcode > OP_throw_error);
}

/* The last field of a jump. While the label is unbound, `distance` holds the end offset of the
 * previous jump to that label. */
typedef struct __attribute__((packed, may_alias)) {
    int32_t distance;
} JumpField;

static JumpField *get_jump_field(const Emitter *emitter, uint32_t end) {
    return buffer_get_pointer(emitter, BUFFER_CODE, end - sizeof(JumpField));
}

void emit_jump(Emitter *emitter, Label *label, void *instruction, uint32_t size) {
    bool is_reachable = emitter->is_reachable;
    emit_instruction(emitter, instruction, size);
    if (!is_reachable)
        return;
    uint32_t end = get_code_offset(emitter);
    if (label->is_bound) {
        assert(label->live <= emitter->top);
        get_jump_field(emitter, end)->distance = (int32_t)(label->offset - end);
        return;
    }
    if (!label_is_used(label) || emitter->top < label->live)
        label->live = emitter->top;
    get_jump_field(emitter, end)->distance = (int32_t)label->offset;
    label->offset = end;
}

uint32_t emit_handler_boundary(Emitter *emitter) {
    emitter->last_move_end = 0;
    return get_code_offset(emitter);
}

void label_bind(Emitter *emitter, Label *label) {
    uint32_t offset = emit_handler_boundary(emitter);
    assert(!label_is_used(label) || emitter->top <= label->live);
    emitter->is_reachable |= label_is_used(label);
    for (uint32_t end = label->offset; end;) {
        JumpField *jump = get_jump_field(emitter, end);
        uint32_t previous = (uint32_t)jump->distance;
        jump->distance = (int32_t)(offset - end);
        end = previous;
    }
    *label = (Label){offset, emitter->top, true};
}

void label_bind_loop_header(Emitter *emitter, Label *label, bool is_reachable) {
    emitter->is_reachable = is_reachable;
    label_bind(emitter, label);
}

void emit_handler(Emitter *emitter, uint32_t start, uint32_t end, Register exception) {
    emit_set_top(emitter, exception + 1U);
    if (start == end)
        return;
    *(Handler *)buffer_extend(emitter, BUFFER_HANDLERS, sizeof(Handler)) =
        (Handler){start, end, emit_handler_boundary(emitter), exception};
    emitter->is_reachable = true;
}

int32_t emit_constant(Emitter *emitter, Value value) {
    if (emitter->is_reachable)
        *(Value *)buffer_extend(emitter, BUFFER_CONSTANTS, sizeof(Value)) = value;
    return -(int32_t)(get_code_offset(emitter) + buffer_get_length(emitter, BUFFER_CONSTANTS));
}

void emit_move(Emitter *emitter, Register result, Register operand) {
    if (result == operand)
        return;
    if (emitter->last_move_end && emitter->last_move_end == get_code_offset(emitter) &&
        emitter->is_reachable) {
        Op_move last = *(Op_move *)buffer_get_pointer(emitter, BUFFER_CODE,
                                                      get_code_offset(emitter) - sizeof(Op_move));
        if (last.result + 1 == result && last.result != operand) {
            Register top = (Register)size_max(emitter->top, result + 1U);
            emitter->compilation->buffers[BUFFER_CODE].length -= sizeof(Op_move);
            emitter->top = last.live;
            EMIT(emitter, move_two, .result = last.result, .first = last.operand,
                 .second = operand);
            emit_set_top(emitter, top);
            emitter->last_move_end = 0;
            return;
        }
    }
    EMIT(emitter, move, .result = result, .operand = operand);
    emitter->last_move_end = emitter->is_reachable ? get_code_offset(emitter) : 0;
}

void emit_value(Emitter *emitter, Register result, Value value) {
    if (value_is_int(value))
        EMIT(emitter, load_int, .result = result, .value = value_to_int(value));
    else if (value_is_ref(value))
        EMIT(emitter, load_constant, .result = result, .constant = emit_constant(emitter, value));
    else
        EMIT(emitter, load_immediate, .result = result, .value = value);
}

Register emit_push_register(Emitter *emitter, Register operand) {
    Register result = emitter->top;
    emit_move(emitter, result, operand);
    return result;
}

Register emit_push_value(Emitter *emitter, Value value) {
    Register result = emitter->top;
    emit_value(emitter, result, value);
    return result;
}

Register emit_push_undefined(Emitter *emitter, uint32_t count) {
    Register first = emitter->top;
    if (count == 1)
        return emit_push_value(emitter, VALUE_UNDEFINED);
    if (count)
        EMIT(emitter, clear, .first = first, .count = (uint16_t)count);
    emit_set_top(emitter, first + count);
    return first;
}

void emit_goto(Emitter *emitter, Label *label) {
    EMIT_JUMP(emitter, label, jump);
}

void emit_throw(Emitter *emitter, ErrorType type, Value message) {
    EMIT(emitter, throw_error, .type = type, .message = emit_constant(emitter, message));
}

/* A position entry is three base-128 varints: the code offset delta, the line delta with its sign
 * in bit 0, and the column with bit 0 set if the entry has a callee name. That name's offset from
 * the function's start and its length then follow. A column of 0 terminates the table. */
static void write_varint(Emitter *emitter, uint32_t number) {
    for (; number >= 0x80; number >>= 7)
        *(uint8_t *)buffer_extend(emitter, BUFFER_POSITIONS, 1) = (uint8_t)(number | 0x80);
    *(uint8_t *)buffer_extend(emitter, BUFFER_POSITIONS, 1) = (uint8_t)number;
}

static uint32_t read_varint(const uint8_t **cursor) {
    uint32_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *(*cursor)++;
        number |= (uint32_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
}

void emit_call_position(Emitter *emitter, uint32_t offset, SourceRange callee) {
    if (!emitter->compilation->script || !emitter->is_reachable)
        return;
    SourcePosition position = line_table_find_position(emitter->compilation->lines, offset);
    uint32_t code_offset = emit_handler_boundary(emitter), line = emitter->position_line;
    write_varint(emitter, code_offset - emitter->position_offset);
    write_varint(emitter, position.line >= line ? (position.line - line) << 1
                                                : (line - position.line) << 1 | 1);
    write_varint(emitter, position.column << 1 | (callee.length > 0));
    if (callee.length > 0) {
        write_varint(emitter, callee.start - emitter->function->node->start);
        write_varint(emitter, callee.length);
    }
    emitter->position_offset = code_offset;
    emitter->position_line = position.line;
}

void emit_position(Emitter *emitter, uint32_t offset) {
    emit_call_position(emitter, offset, (SourceRange){});
}

CodeSourceLocation code_get_source_location(const Code *code, uint32_t offset) {
    const uint8_t *cursor = (const uint8_t *)code + code->positions;
    CodeSourceLocation origin = {};
    for (uint32_t start = code->entry;;) {
        start += read_varint(&cursor);
        uint32_t line_delta = read_varint(&cursor), column = read_varint(&cursor);
        if (!column || start > offset)
            return origin;
        origin.position.line += line_delta & 1 ? -(line_delta >> 1) : line_delta >> 1;
        origin.position.column = column >> 1;
        SourceRange callee = {};
        if (column & 1) {
            callee.start = code->source_start + read_varint(&cursor);
            callee.length = read_varint(&cursor);
        }
        origin.callee = start == offset ? callee : (SourceRange){};
    }
}

enum { POSITIONS_END_SIZE = 3 };

Code *emitter_finish(Emitter *emitter) {
    uint32_t constant_count = buffer_get_length(emitter, BUFFER_CONSTANTS) / sizeof(Value);
    size_t entry = offsetof(Code, constants) + constant_count * sizeof(Value);
    size_t captures = size_round_up(entry + get_code_offset(emitter), sizeof(CaptureSource));
    size_t handlers = captures + emitter->capture_count * sizeof(CaptureSource);
    size_t positions = handlers + buffer_get_length(emitter, BUFFER_HANDLERS);
    uint32_t positions_size = buffer_get_length(emitter, BUFFER_POSITIONS);
    Code *code = cell_new(CELL_CODE, positions + positions_size + POSITIONS_END_SIZE);
    code->entry = (uint32_t)entry;
    code->captures = (uint32_t)captures;
    code->handlers = (uint32_t)handlers;
    code->positions = (uint32_t)positions;
    code->frame_size = emitter->frame_size;
    code->capture_count = emitter->capture_count;
    code->constant_count = constant_count;

    const Value *constants = buffer_get_pointer(emitter, BUFFER_CONSTANTS, 0);
    for (uint32_t i = 0; i < constant_count; i++)
        slot_init(&code->constants[constant_count - 1 - i], constants[i]);
    uint8_t *bytes = (uint8_t *)code;
    bytes_copy(bytes + entry, buffer_get_pointer(emitter, BUFFER_CODE, 0),
               get_code_offset(emitter));
    fuse_pairs(bytes + entry, bytes + entry + get_code_offset(emitter));
    const Handler *source_handler = buffer_get_pointer(emitter, BUFFER_HANDLERS, 0);
    for (Handler *handler = (Handler *)(bytes + handlers); (uint8_t *)handler < bytes + positions;
         source_handler++)
        *handler++ =
            (Handler){code->entry + source_handler->start, code->entry + source_handler->end,
                      code->entry + source_handler->target, source_handler->exception};
    bytes_copy(bytes + positions, buffer_get_pointer(emitter, BUFFER_POSITIONS, 0), positions_size);
    for (BufferKind kind = 0; kind < BUFFER_COUNT; kind++)
        emitter->compilation->buffers[kind].length = emitter->buffer_starts[kind];
    return code;
}
