/* Exceptions: stack unwinding and stack traces. */
#include "vm/compiler/compiler.h"
#include "vm/interpreter/machine.h"
#include "vm/runtime/charged_calls.h"

enum { MAX_TRACED_FRAMES = 200 };

void machine_raise_signal(Signal signal) {
    block_free_all_scratch();
    charge_longjmp();
    _longjmp(*machine.signal_target, (int)signal);
}

void throw_value(Value exception) {
    machine.exception = exception;
    machine_raise_signal(SIGNAL_THROW);
}

/* Moves `cursor` to the caller's frame, with `pc` inside the calling instruction. Returns false at
 * the bottom frame. */
static bool move_to_caller(Machine *cursor) {
    if (value_is_identical(cursor->registers[REGISTER_CALLEE], realm_get_root(ROOT_DRIVER)))
        return false;
    cursor->pc = cursor->frame->pc - 1;
    cursor->registers -= cursor->frame->window;
    cursor->frame++;
    return true;
}

bool machine_unwind(void) {
    do {
        const Code *code = frame_get_code(machine.registers);
        const uint8_t *start = (const uint8_t *)code;
        uint32_t offset = (uint32_t)(machine.pc - start);
        const Handler *handlers = (const Handler *)(start + code->handlers);
        for (size_t i = 0; i < (code->positions - code->handlers) / sizeof(Handler); i++) {
            if (offset < handlers[i].start || offset >= handlers[i].end)
                continue;
            machine.registers[handlers[i].exception] = machine.exception;
            machine.pc = start + handlers[i].target;
            return true;
        }
    } while (move_to_caller(&machine));
    return false;
}

static CodeSourceLocation get_source_location(const Machine *cursor) {
    const Code *code = frame_get_code(cursor->registers);
    return code_get_source_location(code, (uint32_t)(cursor->pc - (const uint8_t *)code));
}

void throw_bad_callee(Value callee, const char *expected_type) {
    const Code *code = frame_get_code(machine.registers);
    SourceRange name =
        slot_is_null(code->script) ? (SourceRange){} : get_source_location(&machine).callee;
    if (name.length == 0)
        throw_error(ERROR_TYPE, "%v is not a %s", callee, expected_type);
    throw_error(ERROR_TYPE, "%t is not a %s",
                string_get_substring(code_get_script(code, SCRIPT_SOURCE), name.start,
                                     name.start + name.length),
                expected_type);
}

static Value format_frame(const Machine *cursor) {
    const Code *code = frame_get_code(cursor->registers);
    SourcePosition position = get_source_location(cursor).position;
    Value name = code_get_name(code);
    return error_format(string_get_length(name) ? "\n    at %t (%t:%u:%u)" : "\n    at %t%t:%u:%u",
                        name, code_get_script(code, SCRIPT_FILE), position.line, position.column);
}

/* Returns Error.stackTraceLimit, or 0 if it is not a data property that holds a positive number. */
static size_t get_stack_trace_limit(void) {
    Value constructor = library_get_value(ATOM_Error);
    Property limit;
    if (!value_is_object(constructor) ||
        !object_get_own_property(value_to_cell(constructor), NAME_KEY(stackTraceLimit), &limit) ||
        !value_is_number(limit.value))
        return 0;
    double count = value_to_number(limit.value);
    return count >= MAX_TRACED_FRAMES ? MAX_TRACED_FRAMES : count > 0 ? (size_t)count : 0;
}

Value error_format_stack_trace(Value top_function) {
    Value lines[MAX_TRACED_FRAMES];
    size_t count = 0, limit = get_stack_trace_limit();
    Machine cursor = machine;
    bool has_frame = cursor.registers;
    for (bool is_omitted =
             value_is_kind(top_function, CELL_CLOSURE) && !value_is_proxy(top_function);
         has_frame && is_omitted; has_frame = move_to_caller(&cursor))
        is_omitted = !value_is_identical(cursor.registers[REGISTER_CALLEE], top_function);
    for (; has_frame && count < limit; has_frame = move_to_caller(&cursor))
        if (!slot_is_null(frame_get_code(cursor.registers)->script))
            lines[count++] = format_frame(&cursor);
    return string_concat_all(lines, count);
}
