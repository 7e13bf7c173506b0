/* The slow paths of calls. The register window is not modified before the last allocation. */
#include "vm/interpreter/machine.h"

/* The continuation of the latest native call, used if the native requests a conversion. A `call`
 * instruction may bypass machine_call(), so its continuation is derived from its operands. */
static Frame native_continuation;

static struct {
    Call call;
    int32_t index;
    Conversion conversion;
} conversion_request;

void machine_apply_action(Frame continuation, Value result) {
    bool jump = false;
    switch ((ReturnAction)continuation.action) {
    case ACTION_STORE:
    case ACTION_STORE_OR_THIS:
        machine.registers[continuation.result] = result;
        break;
    case ACTION_STORE_WITH_THIS:
        machine.registers[continuation.result + 1] =
            machine.registers[((const Op_callee_property *)continuation.pc)[-1].object];
        machine.registers[continuation.result] = result;
        break;
    case ACTION_STORE_WITHOUT_THIS:
        machine.registers[continuation.result + 1] = VALUE_UNDEFINED;
        machine.registers[continuation.result] = result;
        break;
    case ACTION_STORE_AND_JUMP:
        machine.registers[continuation.result] = result;
        jump = !value_is_hole(result);
        break;
    case ACTION_JUMP_IF_TRUE:
    case ACTION_JUMP_IF_FALSE:
        jump = value_to_boolean(result) == (continuation.action == ACTION_JUMP_IF_TRUE);
        break;
    case ACTION_DISCARD:
        break;
    }
    machine.pc = continuation.pc + (jump ? ((const Op_jump *)continuation.pc)[-1].jump : 0);
}

/* Returns the `this` of a constructor, or undefined if reading `(*new_target).prototype` calls
 * JavaScript. The library's constructWithPrototype() then reads it, and repeats the call with the
 * array [new.target, prototype] as `*new_target`, which this function unwraps. */
static Value create_this_for_new(const Code *code, Value *new_target) {
    if (code->traits & CODE_ALLOCATES_THIS)
        return VALUE_HOLE;
    Object *target = value_to_cell(*new_target);
    Property prototype = {VALUE_UNDEFINED, 0};
    if (UNLIKELY(target->header.kind == CELL_ARRAY)) {
        *new_target = array_get_dense_element((Array *)target, 0);
        prototype.value = array_get_dense_element((Array *)target, 1);
    } else {
        object_find_property(target, NAME_KEY(prototype), &prototype);
    }
    if (!value_is_object(prototype.value)) {
        if (prototype.attributes & ATTRIBUTE_ACCESSOR)
            return VALUE_UNDEFINED;
        prototype.value = realm_get_root(ROOT_OBJECT_PROTOTYPE);
    }
    return value_from_object(object_new_with_shape(
        shape_get_instance_shape(value_to_cell(prototype.value), code->this_property_count)));
}

static Value coerce_this_for_call(const Code *code, const Value *window) {
    Value receiver = window[REGISTER_THIS];
    if (code->traits & CODE_CLASS)
        throw_error(ERROR_TYPE, "Class constructor %v cannot be invoked without 'new'",
                    window[REGISTER_CALLEE]);
    if (!(code->traits & CODE_COERCES_THIS))
        return receiver;
    return value_is_nullish(receiver) ? realm_get_root(ROOT_GLOBAL)
                                      : value_from_object(value_to_object(receiver));
}

static void enter_closure(Value *window, uint32_t count, Value new_target, Frame continuation) {
    const Code *code = frame_get_code(window);
    if (window - machine.registers > UINT16_MAX)
        throw_error(ERROR_RANGE, "Maximum call stack size exceeded");
    if (window + code->frame_size + STACK_RED_ZONE > (Value *)machine.frame)
        stack_reserve(&window, REGISTER_FIRST_PARAMETER + count, code->frame_size);
    Value *parameters = window + REGISTER_FIRST_PARAMETER;
    Value receiver;
    if (value_is_undefined(new_target)) {
        receiver = coerce_this_for_call(code, window);
    } else {
        receiver = create_this_for_new(code, &new_target);
        if (UNLIKELY(value_is_undefined(receiver))) {
            INVOKE_LIBRARY(constructWithPrototype, continuation, window[REGISTER_CALLEE],
                           new_target,
                           value_from_object(array_from_values((ValueSlot *)parameters, count)));
            return;
        }
    }

    Value extra_arguments[4];
    size_t extra_count = 0;
    if (code->traits & CODE_TAKES_ARGUMENT_COUNT)
        extra_arguments[extra_count++] = value_from_int((int32_t)count);
    if (code->traits & CODE_TAKES_ARGUMENTS)
        extra_arguments[extra_count++] = value_from_object(arguments_new(
            (ValueSlot *)parameters, count,
            code->traits & CODE_SIMPLE_SLOPPY ? window[REGISTER_CALLEE] : VALUE_UNDEFINED));
    if (code->traits & CODE_TAKES_REST)
        extra_arguments[extra_count++] =
            value_from_object(array_from_values((ValueSlot *)parameters + code->parameter_count,
                                                count - size_min(count, code->parameter_count)));
    if (code->traits & CODE_TAKES_NEW_TARGET)
        extra_arguments[extra_count++] = new_target;

    window[REGISTER_THIS] = receiver;
    for (size_t i = count; i < code->parameter_count; i++)
        parameters[i] = VALUE_UNDEFINED;
    for (size_t i = 0; i < extra_count; i++)
        parameters[code->parameter_count + i] = extra_arguments[i];
    machine_push_frame(window, code, continuation);
}

void machine_call(Value *window, uint32_t count, Value new_target, Frame continuation) {
    if (!value_is_undefined(new_target) && !value_is_constructor(window[REGISTER_CALLEE]))
        throw_bad_callee(window[REGISTER_CALLEE], "constructor");
    while (!value_is_kind(window[REGISTER_CALLEE], CELL_CLOSURE)) {
        if (!value_is_kind(window[REGISTER_CALLEE], CELL_NATIVE))
            throw_bad_callee(window[REGISTER_CALLEE], "function");
        const Native *native = value_to_cell(window[REGISTER_CALLEE]);
        if (native->index == NATIVE_FUNCTION_CALL) {
            window++;
            if (count == 0)
                window[REGISTER_THIS] = VALUE_UNDEFINED;
            count -= count > 0;
            continue;
        }
        native_continuation = continuation;
        Value result = native_run(native, window, count);
        if (!value_is_identical(result, NATIVE_USE_FALLBACK)) {
            machine_finish_instruction(continuation, result);
            return;
        }
        window[REGISTER_CALLEE] = value_from_object(slot_get_cell(native->fallback));
    }
    enter_closure(window, count, new_target, continuation);
}

void machine_invoke(Value function, Value receiver, const Value *arguments, uint32_t count,
                    Frame continuation) {
    machine_invoke_inline(function, receiver, arguments, count, continuation);
}

void call_request_conversion(Call call, int32_t index, Conversion conversion) {
    conversion_request.call = call;
    conversion_request.index = index;
    conversion_request.conversion = conversion;
    machine_raise_signal(SIGNAL_CONVERT);
}

void machine_convert_for_native(void) {
    const Value *window = conversion_request.call.arguments - REGISTER_FIRST_PARAMETER;
    const Op_call *op = (const Op_call *)machine.pc;
    Frame continuation = op->opcode == OP_call
                             ? make_continuation(sizeof *op, ACTION_STORE, op->result)
                             : native_continuation;
    Array *arguments = array_from_values((const ValueSlot *)conversion_request.call.arguments,
                                         conversion_request.call.count);
    INVOKE_LIBRARY(retryNative, continuation, window[REGISTER_CALLEE], window[REGISTER_THIS],
                   value_from_object(arguments), value_from_int(conversion_request.index),
                   value_from_int((int32_t)conversion_request.conversion));
}

static Value get_new_target(const Value *window) {
    if (!value_is_undefined(window[REGISTER_THIS]))
        return window[REGISTER_THIS];
    /* An undefined new.target denotes a call, so use null, which is rejected as a
     * non-constructor. */
    return value_is_undefined(window[REGISTER_CALLEE]) ? VALUE_NULL : window[REGISTER_CALLEE];
}

void slow_construct(Op_construct *op) {
    Value *window = machine.registers + op->window;
    Value new_target = get_new_target(window);
    LookupResult lookup;
    if (value_is_kind(new_target, CELL_CLOSURE) &&
        object_lookup_property(value_to_cell(new_target), NAME_KEY(prototype), &lookup) &&
        lookup.depth == 0)
        cache_fill_secondary(&op->cache, lookup.owner, lookup.owner, 0, (uint32_t)lookup.slot);
    machine_call(window, op->count, new_target,
                 make_continuation(sizeof *op, ACTION_STORE_OR_THIS, op->result));
}

void slow_call_spread(const Op_call_spread *op, bool construct) {
    const Array *arguments =
        value_to_cell(machine.registers[op->window + REGISTER_FIRST_PARAMETER]);
    Value *window = machine.registers + op->live;
    stack_reserve(&window, 0, REGISTER_FIRST_PARAMETER + (size_t)arguments->length);
    window[REGISTER_CALLEE] = machine.registers[op->window + REGISTER_CALLEE];
    window[REGISTER_THIS] = machine.registers[op->window + REGISTER_THIS];
    for (size_t i = 0; i < arguments->length; i++) {
        Value argument = array_get_dense_element(arguments, i);
        window[REGISTER_FIRST_PARAMETER + i] = value_is_hole(argument) ? VALUE_UNDEFINED : argument;
    }
    machine_call(
        window, arguments->length, construct ? get_new_target(window) : VALUE_UNDEFINED,
        make_continuation(sizeof *op, construct ? ACTION_STORE_OR_THIS : ACTION_STORE, op->result));
}
