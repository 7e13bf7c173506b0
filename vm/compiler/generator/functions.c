/* Generates functions: frame layout, parameter binding and returns. */
#include "vm/compiler/generator/generator.h"

static bool has_default_super_call(const FunctionNode *node) {
    return node->kind == FUNCTION_DERIVED_CONSTRUCTOR &&
           node->info->context->class->has_default_constructor;
}

static CodeFlags get_kind_traits(const FunctionNode *node, bool is_library) {
    switch (node->kind) {
    case FUNCTION_ORDINARY:
        if (node->is_async || node->is_generator)
            return 0;
        return CODE_CONSTRUCTOR | (is_library ? CODE_ALLOCATES_THIS : 0);
    case FUNCTION_CONSTRUCTOR:
        return CODE_CLASS | CODE_CONSTRUCTOR;
    case FUNCTION_DERIVED_CONSTRUCTOR:
        return CODE_CLASS | CODE_CONSTRUCTOR | CODE_ALLOCATES_THIS;
    default:
        return 0;
    }
}

static CodeFlags get_context_traits(const FunctionNode *node) {
    const FunctionContext *context = node->info->context;
    if (!function_owns_context(node->info))
        return 0;
    return (context->arguments_use == ARGUMENTS_LENGTH_ONLY ? CODE_TAKES_ARGUMENT_COUNT : 0) |
           (context->arguments_use > ARGUMENTS_LENGTH_ONLY ? CODE_TAKES_ARGUMENTS : 0) |
           (context->new_target ? CODE_TAKES_NEW_TARGET : 0) |
           (context->receiver->is_used && !node->is_strict && node->kind != FUNCTION_SCRIPT
                ? CODE_COERCES_THIS
                : 0);
}

typedef struct {
    CodeFlags traits;
    uint32_t parameter_count; /* excludes a rest parameter */
} Signature;

static Signature get_signature(const Compilation *compilation, const FunctionNode *node) {
    bool is_library = compilation->kind == SOURCE_LIBRARY;
    Signature signature = {
        .traits = get_kind_traits(node, is_library) | get_context_traits(node) |
                  (is_library ? CODE_LIBRARY : 0) |
                  (node->is_strict               ? CODE_STRICT
                   : node->has_simple_parameters ? CODE_SIMPLE_SLOPPY
                                                 : 0) |
                  (node->is_generator ? CODE_GENERATOR : 0) | (node->is_async ? CODE_ASYNC : 0) |
                  (has_default_super_call(node) ? CODE_TAKES_REST : 0),
        .parameter_count = node->kind == FUNCTION_MODULE,
    };
    for (const Node *parameter = node->parameters; parameter; parameter = parameter->next) {
        if (parameter->kind == NODE_REST)
            signature.traits |= CODE_TAKES_REST;
        else
            signature.parameter_count++;
    }
    return signature;
}

static Register reserve_incoming_register(Emitter *emitter) {
    emit_set_top(emitter, emitter->top + 1U);
    return emitter->top - 1;
}

/* Reserves the registers that the caller has written. Returns the rest array's register, or 0. */
static Register reserve_incoming_registers(Emitter *emitter, const FunctionNode *node,
                                           Signature signature) {
    FunctionContext *context = node->info->context;
    emit_set_top(emitter, REGISTER_FIRST_PARAMETER + signature.parameter_count);
    if (signature.traits & (CODE_TAKES_ARGUMENT_COUNT | CODE_TAKES_ARGUMENTS))
        context->arguments->home_register = reserve_incoming_register(emitter);
    Register rest = signature.traits & CODE_TAKES_REST ? reserve_incoming_register(emitter) : 0;
    if (signature.traits & CODE_TAKES_NEW_TARGET)
        context->new_target->home_register = reserve_incoming_register(emitter);
    return rest;
}

static void bind_simple_parameters(Emitter *emitter, const FunctionNode *node) {
    Register home_register = REGISTER_FIRST_PARAMETER;
    for (const Node *parameter = node->parameters; parameter; parameter = parameter->next)
        variable_bind_register(emitter, parameter->identifier.variable, home_register++);
    if (!node->info->has_mapped_arguments)
        return;
    home_register = REGISTER_FIRST_PARAMETER;
    for (const Node *parameter = node->parameters; parameter;
         parameter = parameter->next, home_register++) {
        const Variable *variable = parameter->identifier.variable;
        if (variable->home_register == home_register && variable_is_boxed(variable))
            EMIT(emitter, map_argument, .arguments = node->info->context->arguments->home_register,
                 .index = home_register - REGISTER_FIRST_PARAMETER, .box = home_register);
    }
}

static void bind_context(Emitter *emitter, const FunctionNode *node) {
    const FunctionContext *context = node->info->context;
    if (context->arguments)
        variable_bind_register(emitter, context->arguments, context->arguments->home_register);
    variable_bind_register(emitter, context->receiver, REGISTER_THIS);
    if (variable_is_boxed(context->receiver))
        variable_bind_register(emitter, context->has_called_super, emit_push_undefined(emitter, 1));
    if (node->kind == FUNCTION_CONSTRUCTOR && context->class->instance_fields)
        generate_fields_call(emitter, REGISTER_CALLEE, REGISTER_THIS);
}

static void bind_parameters(Emitter *emitter, const FunctionNode *node, Register rest) {
    if (node->has_simple_parameters)
        bind_simple_parameters(emitter, node);
    if (function_owns_context(node->info))
        bind_context(emitter, node);
    generate_scope(emitter, node->scope);
    if (node->has_simple_parameters)
        return;
    Register next = REGISTER_FIRST_PARAMETER;
    for (const Node *parameter = node->parameters; parameter; parameter = parameter->next) {
        Register value = parameter->kind == NODE_REST ? rest : next++;
        generate_default_initializer(emitter, parameter, value);
        generate_binding(emitter, element_get_target(parameter), value);
    }
    generate_scope(emitter, node->body_scope);
}

static void generate_body(Emitter *emitter, const FunctionNode *node, Register rest) {
    if (node->is_generator)
        generate_coroutine_start(emitter);
    else if (node->kind == FUNCTION_MODULE)
        generate_module_suspension(emitter);
    if (node->kind == FUNCTION_FIELDS)
        generate_fields(emitter, node);
    else if (has_default_super_call(node))
        generate_super_call(emitter, NULL, rest);
    else
        generate_statements(emitter, node->body);
}

static void emit_return_receiver(Emitter *emitter, const FunctionNode *node, bool is_initialized) {
    Register receiver = variable_load_operand(emitter, node->info->context->receiver);
    if (!is_initialized) {
        emit_position(emitter, node->end - 1);
        EMIT(emitter, check_initialized, .operand = receiver, .name = NAME_KEY(this));
    }
    EMIT(emitter, return_value, .value = receiver);
}

static void generate_derived_constructor(Emitter *emitter, const FunctionNode *node,
                                         Register rest) {
    ControlScope control;
    bind_parameters(emitter, node, rest);
    control_enter(emitter, &control, NULL, true);
    generate_body(emitter, node, rest);
    control_leave(emitter, &control);
    emit_return_receiver(emitter, node, variable_is_initialized(node->info->context->receiver));
    if (!control.exits)
        return;
    Label object_label = {}, undefined_label = {};
    exit_begin(emitter, &control, control.exits);
    EMIT_JUMP(emitter, &object_label, jump_type, .operand = control.base,
              .mask = TYPE_OBJECT | TYPE_FUNCTION);
    EMIT_JUMP(emitter, &undefined_label, jump_identical, .operand = control.base,
              .value = VALUE_UNDEFINED);
    emit_position(emitter, node->end - 1);
    emit_throw(emitter, ERROR_TYPE,
               string_from_view(
                   STRING_VIEW("Derived constructors may only return an object or undefined")));
    label_bind(emitter, &object_label);
    exit_end(emitter, &control, control.exits);
    label_bind(emitter, &undefined_label);
    emit_return_receiver(emitter, node, false);
}

static void settle_promise(Emitter *emitter, const char *helper, Register value) {
    CALL_HELPER(emitter, helper, emitter->promise, value);
    EMIT(emitter, return_value, .value = emitter->promise);
}

static void generate_async_function(Emitter *emitter, const FunctionNode *node, Register rest) {
    emitter->promise = finish_call(emitter, begin_helper_call(emitter, "newPromise"));
    if (node->info->has_await)
        generate_coroutine_start(emitter);
    ControlScope control;
    control_enter(emitter, &control, NULL, true);
    uint32_t start = emit_handler_boundary(emitter);
    bind_parameters(emitter, node, rest);
    generate_body(emitter, node, rest);
    control_emit_return_constant(emitter, VALUE_UNDEFINED);
    uint32_t end_offset = emit_handler_boundary(emitter);
    control_leave(emitter, &control);
    exit_begin(emitter, &control, control.exits);
    settle_promise(emitter, "resolvePromise", control.base);
    emit_handler(emitter, start, end_offset, control.base);
    settle_promise(emitter, "rejectPromise", control.base);
}

static void generate_ordinary_function(Emitter *emitter, const FunctionNode *node, Register rest) {
    if (node->kind == FUNCTION_SCRIPT && emitter->compilation->kind == SOURCE_EVAL)
        emitter->completion = emit_push_undefined(emitter, 1);
    bind_parameters(emitter, node, rest);
    generate_body(emitter, node, rest);
    if (emitter->completion)
        control_emit_return(emitter, emitter->completion);
    else
        control_emit_return_constant(emitter, VALUE_UNDEFINED);
}

static Code *generate_function(Emitter *emitter, Compilation *compilation, FunctionNode *node) {
    FunctionInfo *function = node->info;
    Signature signature = get_signature(compilation, node);
    emitter_init(emitter, compilation, function);
    function->is_being_generated = true;
    Register rest = reserve_incoming_registers(emitter, node, signature);
    emit_position(emitter, node->start);
    if (node->kind == FUNCTION_DERIVED_CONSTRUCTOR)
        generate_derived_constructor(emitter, node, rest);
    else if (node->is_async && !node->is_generator)
        generate_async_function(emitter, node, rest);
    else
        generate_ordinary_function(emitter, node, rest);
    function->is_being_generated = false;

    Code *code = emitter_finish(emitter);
    code->traits = (uint16_t)signature.traits;
    code->parameter_count = (uint16_t)signature.parameter_count;
    code->declared_length = (uint16_t)node->length;
    code->this_property_count = (uint16_t)size_min(function->this_property_count, UINT16_MAX);
    slot_init_ref(&code->name,
                  value_is_string(function->name) ? value_to_cell(function->name) : NULL);
    slot_init_ref(&code->script, compilation->script);
    if (compilation->script) {
        code->source_start = node->start;
        code->source_end = node->end;
    }
    return code;
}

/* Generates `function`, which is nested in the function of `emitter`. */
static Code *generate_nested_function(Emitter *emitter, FunctionNode *function) {
    Emitter inner;
    Code *code = generate_function(&inner, emitter->compilation, function);
    CaptureSource *sources = (CaptureSource *)((uint8_t *)code + code->captures);
    while (inner.captures) {
        Capture *capture = inner.captures;
        inner.captures = capture->next;
        Variable *variable = capture->variable;
        CaptureSource *source = &sources[variable->capture_index];
        variable->captured_by = capture->captured_by;
        variable->capture_index = capture->capture_index;
        capture->next = emitter->compilation->free_captures;
        emitter->compilation->free_captures = capture;
        *source = variable_get_capture_source(emitter, variable);
    }
    return code;
}

Code *generate_script(Compilation *compilation, FunctionNode *script) {
    Emitter caller = {.compilation = compilation, .function = compilation->caller};
    return generate_nested_function(&caller, script);
}

void generate_closure(Emitter *emitter, FunctionNode *function, Register result) {
    Code *code = generate_nested_function(emitter, function);
    EMIT(emitter, new_closure, .result = result,
         .code = emit_constant(emitter, value_from_cell(code)));
}
