/* Generates function calls, library helper calls and library intrinsics. */
#include "vm/compiler/generator/generator.h"

static uint16_t get_argument_count(const Emitter *emitter, Register window) {
    return (uint16_t)(emitter->top - window - REGISTER_FIRST_PARAMETER);
}

Register begin_helper_call(Emitter *emitter, const char *name) {
    Register window = emitter->top;
    EMIT(emitter, callee_global, .result = window, .mode = GLOBAL_LIBRARY,
         .key = key_from_ascii(name));
    return window;
}

Register finish_call(Emitter *emitter, Register window) {
    EMIT(emitter, call, .result = window, .window = window,
         .count = get_argument_count(emitter, window));
    emit_release_registers(emitter, window + 1);
    return window;
}

Register generate_helper_call(Emitter *emitter, const char *name, const Register *arguments,
                              size_t count) {
    Register window = begin_helper_call(emitter, name);
    for (size_t i = 0; i < count; i++)
        emit_push_register(emitter, arguments[i]);
    return finish_call(emitter, window);
}

/* Pushes the function that `callee` evaluates to, then its `this` value. */
static void generate_callee(Emitter *emitter, const Node *callee) {
    Register window = emitter->top;
    if (callee->kind == NODE_IDENTIFIER) {
        generate_load_callee(emitter, callee);
    } else if (callee->kind == NODE_DYNAMIC_NAME) {
        dynamic_name_push_callee(emitter, callee);
    } else if (callee->kind == NODE_NAMESPACE_METHOD) {
        push_expression(emitter, callee->binary.left);
        push_expression(emitter, callee->binary.right);
    } else if (callee->kind == NODE_OPTIONAL_CHAIN) {
        generate_optional_chain(emitter, callee, generate_callee, 2, VALUE_UNDEFINED);
    } else if (node_is_property(callee)) {
        Lvalue lvalue = lvalue_prepare(emitter, callee, 0);
        if (lvalue.kind == LVALUE_NAMED) {
            emit_position(emitter, callee->offset);
            EMIT(emitter, callee_property, .result = window, .object = lvalue.object,
                 .key = lvalue.name);
        } else {
            Register method = emitter->top;
            lvalue_load(emitter, &lvalue, method);
            EMIT(emitter, move_two, .result = window, .first = method, .second = lvalue.object);
        }
    } else {
        Register function = generate_operand(emitter, callee, 0);
        EMIT(emitter, callee_move, .result = window, .operand = function);
    }
    emit_release_registers(emitter, window + 2);
}

/* Pushes the arguments of `call`, as a single array if there is a spread. */
static void push_arguments(Emitter *emitter, const Node *call) {
    if (call->flags & NODE_HAS_SPREAD) {
        Register array = emitter->top;
        generate_array(emitter, call->call.arguments, array);
        emit_release_registers(emitter, array + 1);
        return;
    }
    if (call->kind == NODE_TAGGED_TEMPLATE)
        generate_template_object(emitter, call);
    for (const Node *argument = call->call.arguments; argument; argument = argument->next)
        if (argument->kind != NODE_TEMPLATE_TEXT)
            push_expression(emitter, argument);
}

/* Returns the source range of the longest dotted name, such as `a.b.c`, that is a suffix of
 * `callee`. */
static SourceRange get_callee_name_range(const Emitter *emitter, const Node *callee) {
    if (callee->kind == NODE_DYNAMIC_NAME)
        callee = callee->dynamic.identifier;
    else if (callee->kind == NODE_NAMESPACE_METHOD)
        callee = callee->binary.left;
    const Name *name = callee->kind == NODE_IDENTIFIER ? callee->identifier.name
                       : callee->kind == NODE_THIS     ? emitter->compilation->special[SPECIAL_this]
                       : callee->kind == NODE_MEMBER   ? callee->member.name
                       : callee->kind == NODE_PRIVATE_MEMBER ? callee->index.key->identifier.name
                                                             : NULL;
    SourceRange last = {callee->offset, name ? name->text.length : 0};
    if (!name || !node_is_property(callee))
        return last;
    SourceRange before = get_callee_name_range(emitter, callee->index.object);
    bool is_adjacent = before.length > 0 && before.start + before.length + 1 == last.start;
    return is_adjacent ? (SourceRange){before.start, before.length + 1 + last.length} : last;
}

static void finish_construct_call(Emitter *emitter, const Node *node, Register window,
                                  Register result) {
    push_arguments(emitter, node);
    emit_call_position(emitter, node->offset, get_callee_name_range(emitter, node->call.callee));
    if (node->flags & NODE_HAS_SPREAD)
        EMIT(emitter, construct_spread, .result = result, .window = window);
    else
        EMIT(emitter, construct, .result = result, .window = window,
             .count = get_argument_count(emitter, window));
}

void generate_new(Emitter *emitter, const Node *node, Register result) {
    Register window = emitter->top;
    if (node->call.callee->kind == NODE_IDENTIFIER) {
        generate_load_callee(emitter, node->call.callee);
    } else {
        push_expression(emitter, node->call.callee);
        emit_push_undefined(emitter, 1);
    }
    finish_construct_call(emitter, node, window, result);
}

void generate_fields_call(Emitter *emitter, Register class, Register receiver) {
    Register window = emitter->top;
    EMIT(emitter, get_property, .result = window, .object = class, .key = get_fields_key());
    emit_push_register(emitter, receiver);
    finish_call(emitter, window);
    emit_release_registers(emitter, window);
}

static void bind_receiver(Emitter *emitter, const FunctionContext *context, Register receiver) {
    Label first_call_label = {};
    bool is_boxed = variable_is_boxed(context->receiver);
    Register state =
        variable_load_operand(emitter, is_boxed ? context->has_called_super : context->receiver);
    EMIT_JUMP(emitter, &first_call_label, jump_identical, .operand = state,
              .value = is_boxed ? VALUE_UNDEFINED : VALUE_HOLE);
    emit_throw(emitter, ERROR_REFERENCE,
               string_from_view(STRING_VIEW("Super constructor may only be called once")));
    label_bind(emitter, &first_call_label);
    if (is_boxed)
        variable_store(emitter, context->has_called_super, receiver);
    variable_store(emitter, context->receiver, receiver);
}

void generate_super_call(Emitter *emitter, const Node *node, Register arguments) {
    const FunctionContext *context = emitter->function->context;
    Register window = emitter->top, class = variable_load_operand(emitter, context->callee);
    EMIT(emitter, get_prototype, .result = window, .operand = class);
    variable_load(emitter, context->new_target, window + 1);
    if (node) {
        finish_construct_call(emitter, node, window, window);
    } else {
        emit_push_register(emitter, arguments);
        EMIT(emitter, construct_spread, .result = window, .window = window);
    }
    emit_release_registers(emitter, window + 1);
    bind_receiver(emitter, context, window);
    if (context->class->instance_fields)
        generate_fields_call(emitter, variable_load_operand(emitter, context->callee), window);
    emit_release_registers(emitter, window + 1);
}

enum { MAX_INTRINSIC_OPERANDS = 3 };

static void generate_operands(Emitter *emitter, const Node *call, uint32_t count,
                              Register *operands) {
    const Node *argument = call->call.arguments;
    for (; argument && count; argument = argument->next, count--)
        *operands++ = generate_operand(emitter, argument, node_get_assignments(call));
    if (argument || count)
        compilation_fail(emitter->compilation, call->offset,
                         "wrong number of arguments for an intrinsic");
}

/* Returns false, and emits nothing, if `node` is not an intrinsic call. */
static bool generate_intrinsic(Emitter *emitter, const Node *node, Register result) {
    Register window = emitter->top, operands[MAX_INTRINSIC_OPERANDS];
    SpecialName special = get_special_global(node->call.callee);
    switch (special) {
    case SPECIAL_$call:
    case SPECIAL_$apply:
    case SPECIAL_$construct:
        push_arguments(emitter, node);
        if (emitter->top < window + 2 || (special != SPECIAL_$call && emitter->top != window + 3))
            compilation_fail(emitter->compilation, node->offset,
                             "wrong arguments for an intrinsic");
        if (special == SPECIAL_$call)
            EMIT(emitter, call, .result = result, .window = window,
                 .count = get_argument_count(emitter, window));
        else
            EMIT_WITH_LAYOUT(emitter, call_spread,
                             special == SPECIAL_$apply ? OP_call_spread : OP_construct_spread,
                             .result = result, .window = window);
        return true;
    case SPECIAL_$isObject:
        generate_boolean(emitter, node, result);
        return true;
    case SPECIAL_$define:
        generate_operands(emitter, node, 3, operands);
        EMIT(emitter, define_element, .object = operands[0], .key = operands[1],
             .value = operands[2]);
        emit_value(emitter, result, VALUE_UNDEFINED);
        return true;
    case SPECIAL_$resume:
        generate_operands(emitter, node, 3, operands);
        EMIT(emitter, resume, .result = result, .coroutine = operands[0], .value = operands[1],
             .mode = operands[2]);
        return true;
    case SPECIAL_$toKey:
        generate_operands(emitter, node, 1, operands);
        EMIT(emitter, to_key, .result = result, .operand = operands[0], .object = operands[0]);
        return true;
    case SPECIAL_$suspension:
        generate_operands(emitter, node, 1, operands);
        EMIT(emitter, suspension, .result = result, .operand = operands[0]);
        return true;
    case SPECIAL_$collect:
        if (!node->call.arguments || node->call.arguments->kind != NODE_VALUE)
            compilation_fail(emitter->compilation, node->offset, "$collect takes a constant");
        EMIT(emitter, collect, .request = (uint16_t)value_to_int(node->call.arguments->value));
        emit_value(emitter, result, VALUE_UNDEFINED);
        return true;
    default:
        return false;
    }
}

static Register generate_direct_eval(Emitter *emitter, const Node *node) {
    const Node *scope_closure = node->call.arguments;
    Register window = begin_helper_call(emitter, "callEval");
    generate_callee(emitter, node->call.callee);
    Register arguments = emitter->top;
    generate_array(emitter, scope_closure->next, arguments);
    emit_release_registers(emitter, arguments + 1);
    push_expression(emitter, scope_closure);
    emit_position(emitter, node->offset);
    return finish_call(emitter, window);
}

void generate_call(Emitter *emitter, const Node *node, Register result) {
    Register window = emitter->top;
    if (node->call.callee->kind == NODE_SUPER) {
        generate_super_call(emitter, node, 0);
        emit_move(emitter, result, window);
        return;
    }
    if (node->flags & NODE_CALLS_EVAL) {
        emit_move(emitter, result, generate_direct_eval(emitter, node));
        return;
    }
    if (generate_intrinsic(emitter, node, result))
        return;
    generate_callee(emitter, node->call.callee);
    generate_optional_check(emitter, node, window);
    push_arguments(emitter, node);
    emit_call_position(emitter, node->offset, get_callee_name_range(emitter, node->call.callee));
    if (node->flags & NODE_HAS_SPREAD)
        EMIT(emitter, call_spread, .result = result, .window = window);
    else
        EMIT(emitter, call, .result = result, .window = window,
             .count = get_argument_count(emitter, window));
}
